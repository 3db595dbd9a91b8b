<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <!-- Hands these levels to java.util.logging, so that it drops what would not be shown. -->
  <contextListener class="ch.qos.logback.classic.jul.LevelChangePropagator"/>

  <!-- Standard output is kept for what a command was asked to print. -->
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder class="ch.qos.logback.core.encoder.LayoutWrappingEncoder">
      <charset>UTF-8</charset>
      <layout class="io.delayq.app.LogLayout"/>
    </encoder>
  </appender>

  <logger name="io.delayq" level="INFO"/>

  <!-- The driver quotes a URL that it cannot parse, password and all. -->
  <logger name="org.postgresql" level="OFF"/>

  <!-- The pool warns, with a stack trace, of each connection lost in an outage. The engine
       reports the outage itself. -->
  <logger name="com.zaxxer.hikari" level="OFF"/>

  <!-- jOOQ takes the first failed statement as a sign of a wrong dialect. Ours are plain SQL. -->
  <logger name="io.delayq.internal.jooq.impl.DefaultExecuteContext.logDefaultDialect" level="OFF"/>

  <!-- Jedis warns of each idle connection that it finds broken. -->
  <logger name="redis.clients" level="OFF"/>

  <root level="WARN">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
