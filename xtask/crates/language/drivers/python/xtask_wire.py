"""The bytes that pass between xtask and a driver. runtime/serve.rs defines them."""

from __future__ import annotations

import io
import struct
import sys

# Every module that is loaded makes each fork slower.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import BinaryIO


def framed(message: bytes) -> bytes:
    return struct.pack("<Q", len(message)) + message


def read_frames(stream: BinaryIO, limit: int = -1) -> list[bytes]:
    """Up to `limit` messages, or all that are left."""
    messages: list[bytes] = []
    while len(messages) != limit and (header := stream.read(8)):
        messages.append(stream.read(struct.unpack("<Q", header)[0]))
    return messages


def as_reply(answer: bytes, nanoseconds: int, max_rss: int) -> bytes:
    peak = max_rss * (1 if sys.platform == "darwin" else 1024)
    return answer + struct.pack("<QQQ", nanoseconds, peak, len(answer))


def serve_batches(socket: int, replies_to: Callable[[list[bytes]], list[bytes]]) -> None:
    with open(socket, "rb") as requests, open(socket, "wb", closefd=False) as answers:
        while batch := read_frames(requests, 1):
            replies = replies_to(read_frames(io.BytesIO(batch[0])))
            answers.write(framed(b"".join(map(framed, replies))))
            answers.flush()


def answer_batches(socket: int, replies_to: Callable[[list[bytes]], list[bytes]]) -> None:
    """A request on which the program raises an exception gets an empty reply."""

    def reply_to(request: bytes) -> bytes:
        try:
            return replies_to([request])[0]
        except (MemoryError, RecursionError):
            raise
        except Exception:
            return b""

    serve_batches(socket, lambda requests: [reply_to(request) for request in requests])
