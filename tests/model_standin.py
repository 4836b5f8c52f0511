"""A scripted language model on loopback, speaking OpenAI's chat completions and Anthropic's messages.

    with ModelStandin(Call("order_status", query="12345"), "It has shipped.") as model:
        settings = Settings(home=home, **model.settings)    # or a process with `model.environment`

Each request takes the next step: a text, a `Call`, a list of calls, a `Fail`, a `Raw` body, or a function
from the request's body to one of those. The last step repeats.
"""

import json
import re
import threading
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

KEY = "sk-standin-0123456789abcdef"
_call_ids = count(1)


class Call:
    def __init__(self, name, raw=None, /, **arguments):
        self.name = name
        self.arguments = json.dumps(arguments) if raw is None else raw


@dataclass
class Fail:
    status: int = 500
    message: str = "The server had an error."


@dataclass
class Raw:
    """Sent as it is, with status 200."""

    body: str
    content_type: str = "text/event-stream"


class ModelStandin(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self, *script, first_token=0.0, tokens_a_second=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script = list(script) or ["OK"]
        self.first_token = first_token
        self.tokens_a_second = tokens_a_second
        self.requests = []
        self.headers = []
        self.stopped = threading.Event()
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = f"{self.origin}/v1"
        self.settings = {"model": "openai:standin", "openai_api_key": KEY, "openai_base_url": self.url}
        self.environment = {
            "SUPPORTDESK_MODEL": "openai:standin",
            "OPENAI_API_KEY": KEY,
            "OPENAI_BASE_URL": self.url,
        }
        self._lock = threading.Lock()

    def will(self, *script):
        self.script = list(script)

    def next_step(self, body, headers):
        with self._lock:
            self.requests.append(body)
            self.headers.append(headers)
            step = self.script.pop(0) if len(self.script) > 1 else self.script[0]
        step = step(body) if callable(step) else step
        return [step] if isinstance(step, Call) else step

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopped.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        step = self.server.next_step(body, self.headers)
        self.server.stopped.wait(self.server.first_token)
        with suppress(ConnectionError):
            self._answer(body, step)

    def _answer(self, body, step):
        if isinstance(step, Fail):
            return self._send(step.status, json.dumps({"error": {"message": step.message, "type": "error"}}))
        if isinstance(step, Raw):
            return self._send(200, step.body, step.content_type)
        text, calls = (step, []) if isinstance(step, str) else ("", step)
        written = text + "".join(call.name + call.arguments for call in calls)
        usage = len(json.dumps(body)) // 4, len(_tokens(written))
        if not body.get("stream"):
            self._pace(usage[1])
            return self._send(200, json.dumps(_completion(text, calls, usage)))
        self._send(200, "", "text/event-stream")
        dialect = self._anthropic if self.path.endswith("/messages") else self._openai
        for event in dialect(body, text, calls, usage):
            self.wfile.write(event.encode())
        return None

    def _openai(self, body, text, calls, usage):
        def chunk(delta, finish=None):
            return _data(choices=[{"index": 0, "delta": delta, "finish_reason": finish}])

        yield chunk({"role": "assistant", "content": ""})
        for token in _tokens(text):
            yield chunk({"content": token})
            self._pace(1)
        for index, call in enumerate(calls):
            self._pace(len(_tokens(call.name + call.arguments)))
            yield chunk({"tool_calls": [{"index": index, **_tool_call(call)}]})
        yield chunk({}, "tool_calls" if calls else "stop")
        if body.get("stream_options", {}).get("include_usage"):
            yield _data(choices=[], usage=_usage(usage))
        yield "data: [DONE]\n\n"

    def _anthropic(self, body, text, calls, usage):
        def event(kind, **fields):
            return f"event: {kind}\ndata: {json.dumps({'type': kind, **fields})}\n\n"

        message = {"id": "msg_1", "type": "message", "role": "assistant", "content": [], "model": "standin"}
        yield event(
            "message_start", message=message | {"usage": {"input_tokens": usage[0], "output_tokens": 1}}
        )
        blocks = [({"type": "text", "text": ""}, {"type": "text_delta", "text": text})] if text else []
        for call in calls:
            start = {"type": "tool_use", "id": f"toolu_{next(_call_ids)}", "name": call.name, "input": {}}
            blocks.append((start, {"type": "input_json_delta", "partial_json": call.arguments}))
        for index, (start, delta) in enumerate(blocks):
            yield event("content_block_start", index=index, content_block=start)
            yield event("content_block_delta", index=index, delta=delta)
            yield event("content_block_stop", index=index)
        stop = {"stop_reason": "tool_use" if calls else "end_turn", "stop_sequence": None}
        yield event("message_delta", delta=stop, usage={"input_tokens": usage[0], "output_tokens": usage[1]})
        yield event("message_stop")

    def _pace(self, tokens):
        if self.server.tokens_a_second:
            self.server.stopped.wait(tokens / self.server.tokens_a_second)

    def _send(self, status, body, content_type="application/json"):
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


def _tokens(text):
    return re.findall(r"\s*\S{1,5}|\s+", text)


def _data(**fields):
    chunk = {"id": "chatcmpl-1", "object": "chat.completion.chunk", "created": 0, "model": "standin"}
    return f"data: {json.dumps(chunk | fields)}\n\n"


def _tool_call(call):
    function = {"name": call.name, "arguments": call.arguments}
    return {"id": f"call_{next(_call_ids)}", "type": "function", "function": function}


def _usage(usage):
    return {"prompt_tokens": usage[0], "completion_tokens": usage[1], "total_tokens": sum(usage)}


def _completion(text, calls, usage):
    message = {"role": "assistant", "content": text or None}
    if calls:
        message["tool_calls"] = [_tool_call(call) for call in calls]
    choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if calls else "stop"}
    completion = {"id": "chatcmpl-1", "object": "chat.completion", "created": 0, "model": "standin"}
    return completion | {"choices": [choice], "usage": _usage(usage)}
