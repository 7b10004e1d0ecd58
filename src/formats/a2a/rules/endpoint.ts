import type { CardRule } from "../../../model/rule.js";
import { quote } from "../../../text/words.js";
import { isHostAndPort } from "../../address.js";
import { interfacesOf } from "../interfaces.js";

const isHttps = (url: string): boolean => /^https:\/\/[^\s/]\S*$/i.test(url) && URL.canParse(url);

export const endpoint: CardRule = {
  id: "a2a/endpoint",
  severity: "warning",
  summary: "An endpoint is an absolute HTTPS address, or `host:port` for gRPC.",
  why: "Callers send their credentials and their users' data there.",
  examples: {
    bad: { card: { "/url": "http://orders.example.com/a2a" } },
    good: { card: { "/url": "https://orders.example.com/a2a" } },
  },
  *checkCard({ data }) {
    const reported = new Set<string>();
    for (const { url, transport, pointer } of interfacesOf(data)) {
      if (isHttps(url) || (transport?.toUpperCase() === "GRPC" && isHostAndPort(url)) || reported.has(url)) continue;
      reported.add(url);
      const secure = url.replace(/^http:/i, "https:");
      yield isHttps(secure)
        ? {
            pointer,
            message: `The endpoint ${quote(url)} does not use HTTPS.`,
            help: /^https:\/\/(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])(?:[:/]|$)/.test(secure)
              ? "It is a local address: put the agent's public HTTPS address here before the card is published."
              : `Serve it over TLS, and write ${quote(secure)}.`,
          }
        : {
            pointer,
            message: `The endpoint ${quote(url)} is not an absolute HTTPS address.`,
            help: "Write the whole address, such as `https://agent.example.com/a2a`. Only gRPC may use `host:port`.",
          };
    }
  },
};
