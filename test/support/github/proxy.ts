import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { onTestFinished } from "vitest";

/** A proxy on loopback that passes every plain request to the local GitHub, whatever its address, and refuses tunnels. */
export async function startProxy(github) {
  const seen = [];
  const note = ({ method, url, headers }) => seen.push({ method, url, login: headers["proxy-authorization"] });
  const server = createServer((request, response) => {
    note(request);
    if (!request.headers["proxy-authorization"])
      return response.writeHead(407, { "proxy-authenticate": 'Basic realm="proxy"' }).end();
    const { pathname, search } = new URL(request.url);
    const { method, headers } = request;
    request.pipe(
      forward(github.url + pathname + search, { method, headers }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
      ),
    );
  }).on("connect", (request, socket) => {
    note(request);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://user:secret@127.0.0.1:${server.address().port}`, seen };
}
