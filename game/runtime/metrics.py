"""What each web process reports to Prometheus."""

from prometheus_client import Counter, Gauge, Histogram

SOCKETS = Gauge("golf_sockets", "Open sockets", multiprocess_mode="livesum")
MOVES = Counter("golf_moves", "Moves, undos, redos and restarts that were stored")
COMMAND_SECONDS = Histogram(
    "golf_command_seconds",
    "Time from reading a command to answering it, or to handing it to the solver",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
ERRORS = Counter("golf_errors", "Error replies", ["code"])
SOLVER_QUEUE = Gauge("golf_solver_queue", "Searches waiting", multiprocess_mode="livesum")
SOLVER_SECONDS = Histogram(
    "golf_solver_seconds",
    "Time that a search took",
    buckets=(0.01, 0.05, 0.15, 0.5, 1.5, 5, 30),
)
