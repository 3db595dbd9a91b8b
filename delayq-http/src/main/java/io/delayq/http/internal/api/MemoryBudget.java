package io.delayq.http.internal.api;

/** Bounds the bytes of all requests and replies that are in memory at once. Thread-safe. */
final class MemoryBudget {
  /** Costs an exchange nothing, so that large ones never crowd out the usual small ones. */
  static final int ALLOWANCE = 16 * 1024;

  private final long limit;
  private long held;

  MemoryBudget(long limit) {
    this.limit = limit;
  }

  Share newShare() {
    return new Share();
  }

  private synchronized long held() {
    return held;
  }

  /** What one exchange holds. Any thread may use it. */
  final class Share {
    private long charged;

    /** Whether it could hold so many bytes now. One that is alone always can. */
    synchronized boolean hasRoomFor(long bytes) {
      long charge = bytes - ALLOWANCE;
      if (charge <= charged) {
        return true;
      }
      long others = held() - charged;
      return others == 0 || others + charge <= limit;
    }

    /** Holds so many bytes from now on if there is room, and says whether there was. */
    boolean tryHold(long bytes) {
      boolean hasRoom = hasRoomFor(bytes);
      if (hasRoom) {
        hold(bytes);
      }
      return hasRoom;
    }

    /** Holds so many bytes from now on, or refuses the exchange. */
    void require(long bytes) {
      if (!tryHold(bytes)) {
        throw Problem.outOfMemory();
      }
    }

    /** The reply to a change cannot be refused, so the next change must be. */
    void requireNoOverdraft() {
      if (held() > limit + RequestBody.MAX_BYTES) {
        throw Problem.outOfMemory();
      }
    }

    /** Holds so many bytes from now on, room or not. */
    synchronized void hold(long bytes) {
      long charge = Math.max(0, bytes - ALLOWANCE);
      if (charge != charged) {
        synchronized (MemoryBudget.this) {
          held += charge - charged;
        }
        charged = charge;
      }
    }
  }
}
