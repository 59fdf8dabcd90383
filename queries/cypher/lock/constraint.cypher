// Makes a second transaction that creates the same lock wait for the first.
CREATE CONSTRAINT ppi_lock IF NOT EXISTS FOR (lock:PpiLock) REQUIRE lock.network IS UNIQUE
