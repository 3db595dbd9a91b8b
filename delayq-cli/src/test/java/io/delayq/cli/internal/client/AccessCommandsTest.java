package io.delayq.cli.internal.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.api.internal.auth.Token;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessCommandsTest extends ClientFixture {
  @BeforeEach
  void requireTokens() {
    restart(options -> options.tokens(List.of(Token.parse("admin:root"))));
    environment.put("DELAYQ_TOKEN", "root");
  }

  @Test
  void aTokenWorksWithinItsScopeUntilItIsRevoked() {
    String secret =
        create(
            "billing --role producer --topic bill* --topic orders --key shop --no-bodies --expires-at 2031-01-01T01:00 --zone Europe/Berlin");

    assertThat(run("tokens").text())
        .containsPattern("billing +producer +bill\\*, orders +- +shop +false +2031-01-01T00:00")
        .doesNotContain(secret);
    assertThat(run("whoami --token", secret).text()).containsPattern("token.name +billing");
    run("add orders --token", secret).text();
    assertThat(run("add mail --token", secret).complaint(1)).contains("give another --token");

    assertThat(run("revoke-token billing").text()).isEqualTo("There is now no token billing\n");
    assertThat(run("add orders --token", secret).complaint(1)).contains("does not know the token");
  }

  @Test
  void jobsAndTheAuditNameWhoChangedThem() {
    environment.put("DELAYQ_TOKEN", create("ops --role admin"));
    run("add orders --id a").text();
    run("cancel orders a").text();

    assertThat(run("get orders a").text()).containsPattern("changedBy +ops");
    assertThat(run("find a").text()).containsPattern("orders +cancelled .* ops\n");
    run("purge orders --state all").text();
    assertThat(run("audit --limit 1").text())
        .hasLineCount(2)
        .containsPattern("ops +purge +orders .* 1\n");
  }

  @ParameterizedTest
  @CsvSource({"id/theirs/mine, 1", "id/theirs, 0"})
  void aRowWhoseIdAnotherGroupHasIsNotCountedAsStored(String lines, int stored) throws IOException {
    run("add orders --id theirs --group globex").text();
    environment.put("DELAYQ_TOKEN", create("acme --role producer --group acme"));

    Run added = run("add orders --group acme --json --csv", file(lines.replace('/', '\n')));

    assertThat(added.complaint(1)).contains("line 2 was not stored");
    assertThat(added.out())
        .isEqualTo("{\"created\":" + stored + ",\"alreadyThere\":0,\"outOfScope\":1}\n");
  }

  @Test
  void aSigningKeyComesFromAFile() throws IOException {
    String secrets = "\uFEFFwhsec_" + "a".repeat(32) + "\r\nwhsec_" + "b".repeat(32) + "\r\n";

    assertThat(run("save-key shop --secret-file", file(secrets)).text())
        .isEqualTo("Saved key shop\n");
    assertThat(run("save-key shop --secret-file", file("s3cr3t")).complaint(1))
        .doesNotContain("s3cr3t");
    run("delete-key shop").text();

    assertThat(run("audit --json").json().findValuesAsText("action"))
        .containsExactlyInAnyOrder("delete_key", "save_key");
  }

  private String create(String words) {
    return run("create-token " + words).text().strip();
  }
}
