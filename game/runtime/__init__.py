"""What any server process needs: background tasks, a clock and metrics."""
