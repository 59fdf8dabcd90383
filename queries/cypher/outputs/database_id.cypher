// Tells one database from another, whatever address leads to it.
CALL db.info() YIELD id
RETURN id
