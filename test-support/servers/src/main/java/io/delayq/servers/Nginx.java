package io.delayq.servers;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** nginx on loopback, as one process. */
public final class Nginx implements AutoCloseable {
  private static final String CONFIGURATION =
      """
      daemon off;
      master_process off;
      pid nginx.pid;
      events {}
      http {
        access_log off;
        client_body_temp_path body;
        proxy_temp_path proxy;
        fastcgi_temp_path fastcgi;
        scgi_temp_path scgi;
        uwsgi_temp_path uwsgi;
        %s
        server {
          listen %s:%d %s;
          %s
        }
      }
      """;

  private final Sandbox sandbox = Sandbox.create();
  private final int port = Ports.free();

  private Nginx() throws IOException {}

  /** Serves plain HTTP, with these lines in its {@code server} block. */
  public static Nginx plain(String locations) throws IOException {
    return new Nginx().start("", "", locations);
  }

  /**
   * Serves HTTPS with a self-signed certificate, and has these nodes as the upstream {@code
   * delayq}.
   */
  public static Nginx withTls(List<URI> nodes, String locations) throws IOException {
    Nginx nginx = new Nginx();
    SelfSigned.writeTo(nginx.sandbox.resolve(""));
    StringBuilder http = new StringBuilder("upstream delayq {");
    nodes.forEach(node -> http.append(" server ").append(node.getAuthority()).append(';'));
    http.append(
        " } ssl_certificate %s; ssl_certificate_key %s;"
            .formatted(SelfSigned.CERTIFICATE, SelfSigned.KEY));
    return nginx.start(http.toString(), "ssl", locations);
  }

  private Nginx start(String http, String listening, String locations) throws IOException {
    Path program = Programs.require("nginx");
    Files.writeString(
        sandbox.resolve("nginx.conf"),
        CONFIGURATION.formatted(http, Ports.HOST, port, listening, locations));
    sandbox.start(
        port,
        List.of(
            program.toString(),
            "-p",
            sandbox.resolve("") + "/",
            "-c",
            "nginx.conf",
            "-e",
            "stderr"),
        "KILL",
        () -> new Socket(InetAddress.getLoopbackAddress(), port).close());
    return this;
  }

  public int port() {
    return port;
  }

  @Override
  public void close() throws IOException {
    sandbox.close();
  }
}
