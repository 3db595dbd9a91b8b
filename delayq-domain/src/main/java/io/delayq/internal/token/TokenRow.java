package io.delayq.internal.token;

import io.delayq.access.Role;
import io.delayq.access.Scope;
import io.delayq.access.Token;
import io.delayq.internal.codec.FieldWriter;
import io.delayq.internal.codec.Fields;
import io.delayq.internal.text.Names;
import io.delayq.store.Bytes;
import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import io.delayq.store.Status;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import java.util.List;
import java.util.Optional;

/**
 * A stored token. Its secret is random and long, so a plain hash of it is safe to keep.
 *
 * @param hash the secret's SHA-256, in hexadecimal
 */
public record TokenRow(Token token, String hash) {
  public static final TopicLane LANE = new TopicLane(Names.reserved("tokens"), Lane.WORKER_NORMAL);

  private static final int VERSION = 1;
  private static final int HASH = 1;
  private static final int ROLE = 2;
  private static final int EXPIRES_AT = 3;
  private static final int TOPICS = 4;
  private static final int GROUPS = 5;
  private static final int KEYS = 6;
  private static final int NO_BODIES = 7;
  private static final int NAME = 1;
  private static final List<Role> ROLES =
      List.of(Role.VIEWER, Role.WORKER, Role.PRODUCER, Role.ADMIN);

  static JobKey keyOf(String name) {
    return new JobKey(LANE.topic(), Names.requireName("name", name));
  }

  public StoredJob row(long revision) {
    Scope scope = token.scope();
    Bytes about =
        FieldWriter.versioned(VERSION)
            .text(HASH, hash)
            .number(ROLE, ROLES.indexOf(token.role()))
            .instant(EXPIRES_AT, token.expiresAt().orElse(null))
            .nested(TOPICS, scope.topics().map(TokenRow::encode).orElse(null))
            .nested(GROUPS, scope.groups().map(TokenRow::encode).orElse(null))
            .nested(KEYS, scope.keys().map(TokenRow::encode).orElse(null))
            .numberUnlessZero(NO_BODIES, scope.showsBodies() ? 0 : 1)
            .toBytes();
    return new StoredJob(
        keyOf(token.name()),
        new Status(LANE.lane(), 0, 0, 0, 0, revision, Bytes.EMPTY),
        0,
        about,
        Bytes.EMPTY);
  }

  private static FieldWriter encode(List<String> names) {
    FieldWriter fields = new FieldWriter();
    names.forEach(name -> fields.text(NAME, name));
    return fields;
  }

  public static TokenRow read(StoredJob row) {
    return Fields.decode(
        row.envelope(),
        VERSION,
        fields -> new TokenRow(tokenIn(row.key().id(), fields), fields.require(HASH).asText()));
  }

  private static Token tokenIn(String name, Fields fields) {
    Scope scope = Scope.everything().bodies(fields.number(NO_BODIES) == 0);
    scope = namesIn(fields, TOPICS).map(scope::topics).orElse(scope);
    scope = namesIn(fields, GROUPS).map(scope::groups).orElse(scope);
    scope = namesIn(fields, KEYS).map(scope::keys).orElse(scope);
    Token token = Token.of(name, fields.choice(ROLE, ROLES)).scope(scope);
    return Optional.ofNullable(fields.instant(EXPIRES_AT)).map(token::expiresAt).orElse(token);
  }

  private static Optional<List<String>> namesIn(Fields fields, int tag) {
    return fields.find(tag).map(list -> list.all(NAME).stream().map(Fields::asText).toList());
  }
}
