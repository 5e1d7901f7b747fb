"""uvicorn's fast HTTP/1.1, mended for clients that offer to switch to another protocol."""

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

_INVALID = "Invalid HTTP request received."


class UpgradeDeclining(HttpToolsProtocol):
    """Answers in HTTP/1.1 a request that offers any upgrade but to a WebSocket, as RFC 9110 allows.

    Java's client and `curl --http2` offer `h2c`. httptools takes whatever follows such a request's headers for the
    new protocol, and the body is lost. So the request is read again without its offer. No other request costs more.
    """

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        unread: bytes | memoryview = data
        try:
            while (end_of_head := self._parse(unread)) is not None:
                if super()._should_upgrade():
                    return self.handle_websocket_upgrade()
                if not self._should_upgrade():
                    return self._unsupported_upgrade_warning()
                self._start_again_without_the_offer()
                unread = memoryview(unread)[end_of_head:]
        except httptools.HttpParserError:
            self.logger.warning(_INVALID)
            self.send_400_response(_INVALID)
        return None

    def _parse(self, data: bytes | memoryview) -> int | None:
        """Where the parser stopped for an upgrade, if it did."""
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            return int(upgrade.args[0])
        return None

    def _should_upgrade(self) -> bool:
        """uvicorn starts no request of which this is true, and asks only when the parser sees an upgrade."""
        return any(name == b"upgrade" for name, _ in self.headers)

    def _start_again_without_the_offer(self) -> None:
        line = b"%s %s HTTP/%s" % (self.parser.get_method(), self.url, self.parser.get_http_version().encode())
        headers = [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
        # The old parser would read nothing after a request that also says `Connection: close`.
        self.parser = httptools.HttpRequestParser(self)
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)
        self.parser.feed_data(b"\r\n".join((line, *headers, b"", b"")))
