package io.delayq.api.internal.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.delayq.input.InvalidInputException;
import io.delayq.internal.debounce.Rerun;
import io.delayq.internal.transfer.Entry;
import io.delayq.store.Bytes;
import io.delayq.store.JobKey;
import io.delayq.store.Status;
import io.delayq.store.StoredJob;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExportedTiesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "'follows':{'topic':'u','id':'a/b'}~'alarmed':['u','v']",
        "'followedBy':{'topic':'u','id':'a/b'}",
        "'raisesAlarm':true",
        "'changedBy':'alice'",
        "'bodyErased':true",
        "'member':{'topic':'u','id':'a/b','batch':'ffffffffffffff85','index':3}",
        "'awaited':{'batch':'0000000000000007','delay':'1m'}~'tally':'.dxc-'~'bodyType':'none'",
        "'debounce':{'maxWait':'1m'}~'sequence':'7'~'firstCallAt':'1970-01-01T00:00:00.500Z'",
        "'spread':'1m'~'dueButForWindow':'1970-01-01T00:00:00.500Z'",
        "'then':{'topic':'u','headers':{'X-Api-Key':'k'},'priority':'low','body':'text'}"
      })
  void aJobsTiesAreWrittenAsTheyWereRead(String fields) {
    assertThat(exportedAgain(fields.replace('~', ',')))
        .startsWith("{'job':")
        .contains(fields.split("~", -1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'tally':'dd?'                                  | job.tally
          'follows':{'topic':'u'}                        | job.follows.id is required
          'awaited':{'batch':'7'}                        | job.awaited.batch "7" must be 16 hex digits
          'member':{'topic':'u','id':'a','index':0}      | job.member.batch is required
          """)
  void aBrokenTieIsRefused(String field, String complaint) {
    assertThatThrownBy(() -> exportedAgain(field))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith(complaint);
  }

  @Test
  void aRunThatWaitsBehindAJobIsWrittenAsItIsStored() {
    Status waiting = new Status(Rerun.LANE.lane(), 5, 5, 5, 0, 0, Bytes.EMPTY);
    Bytes content = Bytes.wrap(new byte[] {1, 2});
    Entry rerun =
        new Entry.Row(
            new StoredJob(Rerun.keyOf(new JobKey("t", "a")), waiting, 5, content, content));

    String line = new String(ExportLines.of(rerun, Instant.EPOCH), UTF_8);

    assertThat(ExportLines.read(line)).isEqualTo(new ExportLines.Item(rerun));
  }

  private static String exportedAgain(String fields) {
    String line =
        "{'job':{"
            + fields
            + ",'id':'a','topic':'t','state':'ready','runAt':1,'dueAt':1,'createdAt':1,'webhookId':'1-2-3-4-5'}}";
    Entry entry = ((ExportLines.Item) ExportLines.read(line.replace('\'', '"'))).entry();
    return new String(ExportLines.of(entry, Instant.EPOCH), UTF_8).replace('"', '\'');
  }
}
