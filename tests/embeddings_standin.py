"""OpenAI's embeddings endpoint on loopback. Its vectors are MiniLM's, twice over: 768 dimensions."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from knowledge.encoders import minilm


class EmbeddingsStandin(ThreadingHTTPServer):
    def __init__(self, settings):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.encoder = minilm(settings)
        self.requests = []
        self.status = 200
        self.settings = {
            "embedder": "openai",
            "openai_api_key": "sk-standin",
            "openai_base_url": f"http://127.0.0.1:{self.server_port}/v1",
        }

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        vectors = self.server.encoder.encode(request["input"]).tolist()
        data = [{"object": "embedding", "index": at, "embedding": row * 2} for at, row in enumerate(vectors)]
        self.send_response(self.server.status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"object": "list", "model": request["model"], "data": data}).encode())

    def log_message(self, *_):
        pass
