"""Optional endpoints for a supervisor: `/health`, and `/metrics` for Prometheus."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.app.upkeep import Upkeep
from bot.client import Holecard
from bot.db import Unavailable, meta
from bot.engine import BadSetup


@asynccontextmanager
async def monitoring(
    bot: Holecard, host: str, port: int, upkeep: Upkeep | None = None
) -> AsyncIterator[None]:
    """Serve both endpoints for as long as the block lasts."""
    exposition = _exposition(bot)

    async def health(request: web.Request) -> web.Response:
        shards = bot.shards.values()
        checks = {"discord": bool(shards) and not any(shard.is_closed() for shard in shards)}
        try:
            await meta.ping(bot.db)
            checks["database"] = True
        except (Unavailable, BadSetup):  # it is down, or another process has the shards
            checks["database"] = False
        checks["worker"] = not bot.worker.is_stuck
        everything = checks | (upkeep.checks if upkeep else {})
        deciding = everything if "strict" in request.query else checks
        return web.json_response(everything, status=200 if all(deciding.values()) else 503)

    async def metrics(request: web.Request) -> web.Response:
        if not exposition:
            return web.Response(status=501, text='Install the extra: pip install ".[metrics]"')
        return web.Response(text=exposition().decode())

    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            problem = f"Cannot listen on {host}:{port} ({error.strerror})."
            raise BadSetup(f"{problem} Change HOLECARD_MONITOR_PORT.") from None
        yield
    finally:
        await runner.cleanup()


def _exposition(bot: Holecard) -> Callable[[], bytes] | None:
    try:
        import prometheus_client as prometheus
        from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
        from prometheus_client.registry import Collector
    except ModuleNotFoundError:
        return None

    class Readings(Collector):
        def collect(self) -> Iterator[Metric]:
            events = CounterMetricFamily("holecard_interactions", "By outcome.", labels=["outcome"])
            for outcome, count in bot.router.outcomes.items():
                events.add_metric([outcome], count)
            yield events
            in_hand = bot.router.admission.in_hand
            yield GaugeMetricFamily("holecard_in_hand", "Being answered now.", in_hand)
            yield GaugeMetricFamily("holecard_tables", "In memory.", len(bot.pit.sessions))

    registry = prometheus.CollectorRegistry()
    registry.register(Readings())
    prometheus.ProcessCollector(registry=registry)
    seconds = prometheus.Histogram("holecard_answer_seconds", "Time to answer.", registry=registry)
    bot.router.admission.on_served = seconds.observe
    return lambda: prometheus.generate_latest(registry)
