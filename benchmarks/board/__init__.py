"""How heavy the board is, how it scores in Lighthouse, and how soon a tapped card moves."""
