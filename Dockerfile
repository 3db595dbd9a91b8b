FROM maven:3.9-eclipse-temurin-21 AS build
WORKDIR /source
COPY . .
RUN mvn -B -ntp -Dquick -Dmaven.test.skip=true -pl delayq-app -am package \
 && mkdir /opt/delayq \
 && tar -xzf delayq-app/target/delayq-*.tar.gz -C /opt/delayq --strip-components=1 --no-same-owner

FROM eclipse-temurin:21-jre
COPY --from=build /opt/delayq /opt/delayq
RUN groupadd --gid 10001 delayq \
 && useradd --uid 10001 --gid 10001 --home-dir /data --no-create-home delayq \
 && install -d -o delayq -g delayq /data \
 && ln -s /opt/delayq/bin/delayq /usr/local/bin/delayq \
 && /opt/delayq/bin/prepare
USER 10001:10001

# The default store is delayq.db in the working directory.
WORKDIR /data
VOLUME /data

# On this address the server refuses to start without DELAYQ_TOKEN.
ENV DELAYQ_HOST=0.0.0.0
EXPOSE 16996

# Asks with bash alone, so that the image needs no HTTP client.
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
  CMD ["bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/${DELAYQ_PORT:-16996} && printf 'GET /readyz HTTP/1.0\\r\\nHost: localhost\\r\\n\\r\\n' >&3 && read -r _ status _ <&3 && [[ $status == 200 ]]"]

# No shell in between: the launcher becomes Java, which so gets SIGTERM.
ENTRYPOINT ["delayq"]
CMD ["serve"]
