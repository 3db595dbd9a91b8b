package io.delayq.http.internal;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;

/** Reaches below Vert.x to a connection's socket. */
public final class Sockets {
  private Sockets() {}

  /** Vert.x would first flush, which takes for ever if the other end does not read. */
  public static void closeAtOnce(Channel channel) {
    ChannelHandlerContext socket = channel.pipeline().firstContext();
    if (socket != null) {
      ChannelFuture unused = socket.close();
    }
  }
}
