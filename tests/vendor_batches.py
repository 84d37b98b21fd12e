"""The batch routes of the stand-in vendors. Results come back in reverse order."""

import email
import json
import re


class BatchApis:
    def __init__(self, server, raw):
        self._server, self._raw = server, raw
        self.files, self.made, self.looks = {}, [], 0
        # While it is true, no batch ends.
        self.held = False
        # Given a request's body, whether it is left to expire.
        self.expires = lambda body: False

    def post(self, path, content, headers):
        if path == "/v1/files":
            form = email.message_from_bytes(
                f"content-type: {headers['content-type']}\n\n".encode() + content
            )
            parts = {
                p.get_param("name", header="content-disposition"): p.get_payload()
                for p in form.get_payload()
            }
            if parts["purpose"] != "batch":
                return self._raw(400, {"error": {"message": "wrong purpose"}})
            return self._raw(200, {"id": self._store(map(json.loads, parts["file"].splitlines()))})
        order = json.loads(content)
        if path == "/v1/batches":
            items = self.files[order["input_file_id"]]
            routes = {order["endpoint"], *(item["url"] for item in items)}
            is_valid = routes == {"/v1/chat/completions"} and order["completion_window"] == "24h"
        else:
            items, is_valid = order["requests"], path == "/v1/messages/batches"
        names = {
            item["custom_id"] for item in items if re.fullmatch(r"[\w-]{1,64}", item["custom_id"])
        }
        if not is_valid or len(names) != len(items) or not items:
            return self._raw(400, {"error": {"message": "invalid batch"}})
        finish = self._openai if path == "/v1/batches" else self._anthropic
        self.made.append(finish(items[::-1], headers))
        return self._raw(200, {"id": f"batch_{len(self.made) - 1}"})

    def get(self, path, headers):
        if not (headers.get("authorization") or headers.get("x-api-key")):
            return self._raw(401, {"error": {"message": "no key"}})
        if file := re.search(r"file_\d+", path):
            return self._raw(200, "".join(json.dumps(item) + "\n" for item in self.files[file[0]]))
        self.looks += 1
        running = {"status": "in_progress", "processing_status": "in_progress"}
        return self._raw(200, running if self.held else self.made[int(path.rpartition("_")[2])])

    def _store(self, items):
        with self._server.lock:
            self.files[name := f"file_{len(self.files)}"] = list(items)
        return name

    def _openai(self, items, headers):
        done, failed = [], []
        for item in items:
            line = {"custom_id": item["custom_id"], "response": None, "error": None}
            if self.expires(item["body"]):
                failed.append(line | {"error": {"code": "batch_expired"}})
                continue
            reply = self._server.answer("openai", item["body"], headers)
            line["response"] = {"status_code": reply.status, "body": reply.body}
            (done if reply.status == 200 else failed).append(line)
        files = {"output_file_id": done, "error_file_id": failed}
        return {"status": "completed"} | {
            k: self._store(v) if v else None for k, v in files.items()
        }

    def _anthropic(self, items, headers):
        lines = []
        for item in items:
            result = {"type": "expired"}
            if not self.expires(item["params"]):
                reply = self._server.answer("anthropic", item["params"], headers)
                result = (
                    {"type": "succeeded", "message": reply.body}
                    if reply.status == 200
                    else {"type": "errored", "error": reply.body}
                )
            lines.append({"custom_id": item["custom_id"], "result": result})
        address = f"{self._server.address}/v1/messages/batches/{self._store(lines)}/results"
        return {"processing_status": "ended", "results_url": address}
