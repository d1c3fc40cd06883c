"""The book's web server: a Voila application that executes each chapter once."""
