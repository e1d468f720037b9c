"""A real SMTP server on loopback, for the tests.

Usage: mailsink.py FOLDER starttls|plain, which prints its port; or mailsink.py --read FILE..., which prints drafts.
It adds each mail to FOLDER/mail.jsonl as Python reads it. FOLDER/behaviour.json maps an address to "refuse", "reject"
(after its content), "stall" (before it) or "swallow" (take it, and never answer).
"""

import asyncio
import base64
import email
import email.policy
import json
import logging
import ssl
import sys
from pathlib import Path

from aiosmtpd.smtp import SMTP, AuthResult, Envelope, LoginPassword, Session


def described(raw: bytes) -> dict[str, object]:
    mail = email.message_from_bytes(raw, policy=email.policy.default)
    parts = {kind: mail.get_body((kind,)).get_content() for kind in ("plain", "html")}
    return parts | {
        "to": [each.addr_spec for each in mail["To"].addresses],
        "subject": str(mail["Subject"]),
        "headers": list(mail.keys()),
        "longest_line": max(map(len, raw.splitlines())),
    }


def check_login(_server: SMTP, _session: Session, _envelope: Envelope, _mechanism: str, login: LoginPassword) -> AuthResult:
    return AuthResult(success=tuple(login) == (b"mailer", b"mail p@ssword"), handled=False)


class Handler:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def behaviour(self, address: str) -> str:
        return json.loads((self.folder / "behaviour.json").read_text()).get(address, "")

    async def stall(self) -> None:
        (self.folder / "stalled").touch()
        await asyncio.sleep(3600)

    async def auth_XOAUTH2(self, server: SMTP, args: list[str]) -> AuthResult:
        given = base64.b64decode(args[1]) if len(args) > 1 else await server.challenge_auth("")
        if given == b"user=mailer\1auth=Bearer good-token\1\1":
            return AuthResult(success=True)
        return AuthResult(success=False, handled=False, message=f"535 5.7.3 Not taken: {base64.b64encode(given).decode()}")

    async def handle_RCPT(self, _server: SMTP, _session: Session, envelope: Envelope, address: str, _options: list[str]) -> str:
        if self.behaviour(address) == "stall":
            await self.stall()
        if self.behaviour(address) == "refuse":
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, _server: SMTP, session: Session, envelope: Envelope) -> str:
        behaviour = self.behaviour(envelope.rcpt_tos[0])
        if behaviour == "reject":
            return "552 Mailbox full"
        mail = described(envelope.content) | {"envelope": envelope.rcpt_tos, "tls": session.ssl is not None}
        with (self.folder / "mail.jsonl").open("a") as file:
            print(json.dumps(mail), file=file)
        if behaviour == "swallow":
            await self.stall()
        return "250 OK"


async def serve(folder: Path, has_tls: bool) -> None:
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(folder / "server.pem", folder / "server.key")
    options = {"tls_context": context, "require_starttls": True} if has_tls else {"auth_require_tls": False}
    server = await asyncio.get_running_loop().create_server(
        lambda: SMTP(Handler(folder), hostname="sink", authenticator=check_login, auth_required=True, **options), "127.0.0.1", 0)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


if sys.argv[1] == "--read":
    print(json.dumps([described(Path(path).read_bytes()) for path in sys.argv[2:]]))
else:
    logging.disable()
    asyncio.run(serve(Path(sys.argv[1]), sys.argv[2] == "starttls"))
