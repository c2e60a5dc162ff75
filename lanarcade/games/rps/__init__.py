"""Rock Paper Scissors: the winner stays on, and the loser joins the queue."""
