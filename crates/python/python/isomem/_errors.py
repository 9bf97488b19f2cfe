"""The exception of the library."""


class Error(RuntimeError):
    """A call has failed.

    `kind` is the name of Rust's `ErrorKind`, such as "PeerFailed", "Timeout" or "Mismatch".
    `pe` is the PE that it is about, if any.
    """

    __module__ = "isomem"

    def __init__(self, message: str, kind: str, pe: int | None) -> None:
        super().__init__(message, kind, pe)
        self.kind = kind
        self.pe = pe

    def __str__(self) -> str:
        return str(self.args[0])
