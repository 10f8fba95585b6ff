"""A start that fails over TLS says so, and blames neither the URL nor the network."""

import asyncio
import shutil
import ssl
import subprocess
from contextlib import suppress

import discord
import pytest

from bot.chat import connecting
from bot.db import open_database
from bot.engine import Refusal
from bot.runtime.settings import Settings


@pytest.fixture
def certificate(tmp_path):
    """Makes a self-signed one, and returns a server's context for it."""
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")

    def certificate(name):
        command = f"openssl req -x509 -nodes -subj /CN={name} -keyout {name}.key -out {name}.crt"
        command += " -newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
        subprocess.run(command.split(), check=True, capture_output=True)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(f"{name}.crt", f"{name}.key")
        return context

    return certificate


async def test_a_missing_root_certificate_for_discord(certificate, monkeypatch):
    tls = certificate("server")
    async with await asyncio.start_server(lambda *_: None, "127.0.0.1", 0, ssl=tls) as server:
        port = server.sockets[0].getsockname()[1]
        monkeypatch.setattr(discord.http.Route, "BASE", f"https://127.0.0.1:{port}")
        async with discord.Client(intents=discord.Intents.none()) as client:
            with (
                pytest.raises(Refusal, match=r"self.signed.*Install Certificates\.command"),
                connecting.failures_explained(Settings.load()),
            ):
                await client.login("token")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("sslmode=verify-full", "needs a root certificate.* Add sslrootcert="),
        ("sslmode=verify-full&sslrootcert=absent.crt", "Check the files that the URL names"),
        ("sslmode=verify-full&sslrootcert=other.crt", "its certificate cannot be verified"),
        ("sslmode=always", "`sslmode` parameter must be one of"),
    ],
)
async def test_tls_faults_with_postgresql(certificate, monkeypatch, tmp_path, options, cause):
    async def offer_tls(reader, writer):
        await reader.readexactly(8)
        writer.write(b"S")
        with suppress(OSError):
            await writer.start_tls(tls)
        writer.close()

    for home in ("HOME", "USERPROFILE"):  # where a root.crt would be looked for
        monkeypatch.setenv(home, str(tmp_path))
    monkeypatch.delenv("PGSSLROOTCERT", raising=False)
    tls, _ = certificate("server"), certificate("other")
    async with await asyncio.start_server(offer_tls, "127.0.0.1", 0) as server:
        port = server.sockets[0].getsockname()[1]
        with pytest.raises(Refusal, match=cause) as refusal:
            await open_database(f"postgresql://holecard:hush@127.0.0.1:{port}/holecard?{options}")
    assert "hush" not in str(refusal.value)
