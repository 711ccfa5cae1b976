// Loaded before the Action in tests, so that no library in it can reach a real host.
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';

const { connect } = net.Socket.prototype;
net.Socket.prototype.connect = function (...args) {
  const [{ host }] = args.flat();
  if (host !== '127.0.0.1') throw new Error(`a test tried to connect to ${host}`);
  return connect.apply(this, args);
};

// @actions/attest has Sigstore's addresses built in, so its requests are sent to the mock instead.
const port = process.env.SIGSTORE_MOCK_PORT;
if (port)
  https.request = ({ method, path, headers }) => http.request({ host: '127.0.0.1', port, method, path, headers });
