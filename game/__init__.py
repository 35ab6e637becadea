"""Golf Solitaire: the rules, the solver, the store and the pages."""
