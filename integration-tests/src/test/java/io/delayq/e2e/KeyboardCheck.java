package io.delayq.e2e;

import com.microsoft.playwright.Page;
import java.util.List;

/** Finds the controls of a page that a keyboard cannot reach or work. */
final class KeyboardCheck {
  /** A page does not tell what its elements listen for, so this takes note. */
  private static final String NOTE_LISTENERS =
      """
      window.heard = new WeakMap();
      const listen = EventTarget.prototype.addEventListener;
      Element.prototype.addEventListener = function (type, ...rest) {
        heard.set(this, `${heard.get(this) ?? ''} ${type}`);
        listen.call(this, type, ...rest);
      };
      """;

  /**
   * Tab stops at whatever takes the focus and has no negative index, unless a script swallows the
   * key. Pressing it for every control of every page would take too long.
   */
  private static final String FINDINGS =
      """
      () => {
        const NATIVE = 'a, button, input, select, textarea, summary';
        const hears = (it, types) => types.test(heard.get(it) ?? '');
        const isForAPointer = it => hears(it, / (click|dblclick|contextmenu|mouse|pointer|touch|drag)/);
        const takesKeys = it => it.matches(NATIVE) || hears(it, / keydown/);
        const isTabStop = it => {
          it.focus({preventScroll: true});
          const tab = new KeyboardEvent('keydown', {key: 'Tab', bubbles: true, cancelable: true});
          return it === document.activeElement && it.tabIndex >= 0 && it.dispatchEvent(tab);
        };
        const focused = document.activeElement;
        const faults = [...(document.querySelector('dialog[open]') ?? document.body).querySelectorAll('*')]
          .filter(it => (it.matches(NATIVE) || isForAPointer(it)) && it.checkVisibility() && !it.disabled)
          .flatMap(it => {
            // A chart's bars are read with the arrow keys, from the element that holds them.
            const control = [it, it.parentElement.closest('[tabindex]')].find(each => each && takesKeys(each));
            const fault = !control ? 'no key works' : !isTabStop(control) && 'Tab does not pass through';
            return fault ? [`${fault} ${it.cloneNode().outerHTML}`] : [];
          });
        document.activeElement.blur();
        focused.focus({preventScroll: true});
        return faults;
      }
      """;

  private final Page page;

  /** Must come before the page is opened. */
  KeyboardCheck(Page page) {
    this.page = page;
    page.addInitScript(NOTE_LISTENERS);
  }

  List<String> findings() {
    return ((List<?>) page.evaluate(FINDINGS)).stream().map(String::valueOf).toList();
  }
}
