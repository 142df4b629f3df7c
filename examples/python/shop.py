"""A slow HTTP API for agent.py to call. forerun.config.yaml, beside this file, makes tools of it."""

import json
import sys
import time
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

LATENCY_SECONDS = 0.3


class Shop(BaseHTTPRequestHandler):
    def do_GET(self):
        kind, _, key = self.path.strip("/").partition("/")
        number = zlib.crc32(key.encode()) % 100_000
        if kind == "customers":
            record = {"customer_id": key, "last_order_id": f"ORD-{number}"}
        else:
            record = {"order_id": key, "status": "shipped"}
        time.sleep(LATENCY_SECONDS)
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(record).encode())


server = ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 8700), Shop)
print(f"http://127.0.0.1:{server.server_port}", flush=True)
server.serve_forever()
