// The server makes preact.js from a jar, so it is not among the dashboard's files.
export { html, render } from "htm/preact";
export * from "preact/hooks";
