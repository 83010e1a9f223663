"""Turning the table's short code into an encrypted channel. All of the cryptography is done by libraries.

SPAKE2 gives both ends the same strong secret only if they used the same code, and reveals nothing that would let
anyone test codes offline. HKDF splits that secret into a key for each direction. libsodium's secretstream encrypts
the messages, and rejects any that were changed, repeated, dropped or reordered.
"""

from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from nacl import bindings as sodium
from nacl.exceptions import CryptoError
from spake2 import SPAKE2_A, SPAKE2_B

from craps_tui.network.messages import BadMessage

OVERHEAD = sodium.crypto_secretstream_xchacha20poly1305_ABYTES
"""The bytes that encryption adds to a message."""
_HEADER_BYTES = sodium.crypto_secretstream_xchacha20poly1305_HEADERBYTES
_KEY_BYTES = sodium.crypto_secretstream_xchacha20poly1305_KEYBYTES
_GREETING_BYTES = 33
_PADDED_TO = 512
_GUEST, _HOST = b"craps guest", b"craps host"


class WrongJoinCode(BadMessage):
    """The other end could not prove that it knows the code."""


class DamagedMessage(BadMessage):
    """A message was changed, repeated or lost on its way."""


class SecureChannel:
    """One end of an encrypted connection. Before any message, each end sends a `proof` that it has the right keys."""

    def __init__(self, secret: bytes, own_role: bytes, other_role: bytes) -> None:
        self._outgoing = sodium.crypto_secretstream_xchacha20poly1305_state()
        self._incoming = sodium.crypto_secretstream_xchacha20poly1305_state()
        own_key, self._other_key = (HKDF(SHA256(), _KEY_BYTES, None, r).derive(secret) for r in (own_role, other_role))
        self.proof = sodium.crypto_secretstream_xchacha20poly1305_init_push(self._outgoing, own_key) + self.encrypt("")

    def check_proof(self, proof: str | bytes) -> None:
        """Raise WrongJoinCode unless the other end derived the same keys."""
        if not isinstance(proof, bytes):
            raise BadMessage
        try:
            sodium.crypto_secretstream_xchacha20poly1305_init_pull(
                self._incoming, proof[:_HEADER_BYTES], self._other_key
            )
            self.decrypt(proof[_HEADER_BYTES:])
        except (CryptoError, DamagedMessage):
            raise WrongJoinCode from None

    def encrypt(self, json_text: str) -> bytes:
        """Return a message encrypted, after padding it with spaces so that its length doesn't give away a bet."""
        data = json_text.encode()
        return sodium.crypto_secretstream_xchacha20poly1305_push(
            self._outgoing, data + b" " * (-len(data) % _PADDED_TO)
        )

    def decrypt(self, data: str | bytes) -> bytes:
        """Return the next message. Raise DamagedMessage unless it is exactly what the other end sent next."""
        if not isinstance(data, bytes):
            raise DamagedMessage
        try:
            return sodium.crypto_secretstream_xchacha20poly1305_pull(self._incoming, data)[0]
        except CryptoError:
            raise DamagedMessage from None


class KeyExchange:
    """One end of the handshake. Creating and finishing it each take several milliseconds, so use a thread."""

    def __init__(self, code: str, is_host: bool) -> None:
        self._roles = (_HOST, _GUEST) if is_host else (_GUEST, _HOST)
        self._spake = (SPAKE2_B if is_host else SPAKE2_A)(code.encode(), idA=_GUEST, idB=_HOST)
        self.greeting: bytes = self._spake.start()
        """The first message to send to the other end."""

    def finish(self, other_greeting: str | bytes) -> SecureChannel:
        """Return this end of the channel. Raise BadMessage if the other end's greeting is malformed."""
        if not isinstance(other_greeting, bytes) or len(other_greeting) != _GREETING_BYTES:
            raise BadMessage
        try:
            secret = self._spake.finish(other_greeting)
        except Exception:  # spake2's errors for a malformed greeting have no common base class
            raise BadMessage from None
        return SecureChannel(secret, *self._roles)
