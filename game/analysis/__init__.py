"""The queues and the processes in front of the solver, so that no search ever delays a move."""
