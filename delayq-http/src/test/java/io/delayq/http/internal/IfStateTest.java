package io.delayq.http.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IfStateTest extends ApiFixture {
  @ParameterizedTest
  @CsvSource({
    "POST, /cancel, {}, 200",
    "POST, /retry, {}, 200",
    "PATCH, '', {'delay':1}, 200",
    "DELETE, '', {}, 204"
  })
  void anEditAppliesOnlyInTheStateThatItNames(String method, String verb, String body, int status) {
    JsonNode before = post(JOBS, "{'id':'a','delay':'1h'}").json(201);
    String edit = JOBS + "/a" + verb + "?ifState=";

    assertThat(send(method, edit + "ready", body).problem(409, "state_changed"))
        .isEqualTo("job \"a\" is delayed, and ifState asks for ready");
    assertThat(send(method, edit + "soon", body).invalid())
        .startsWith("ifState \"soon\" must be one of");
    assertThat(get(JOBS + "/a").json(200)).isEqualTo(before);

    assertThat(send(method, edit + "delayed", body).status()).isEqualTo(status);
    assertThat(get(JOBS + "/a").json()).isNotEqualTo(before);
  }

  @Test
  void aStateThatIsMetButForbidsTheEditKeepsItsOwnCode() {
    lease("a");

    post(JOBS + "/a/retry?ifState=running", "").problem(409, "job_running");
  }

  @Test
  void aMissingJobIsAnsweredAsWithoutIt() {
    post(JOBS + "/a/cancel?ifState=ready", "").problem(404, "job_not_found");
    assertThat(send("DELETE", JOBS + "/a?ifState=ready", "").status()).isEqualTo(204);
  }
}
