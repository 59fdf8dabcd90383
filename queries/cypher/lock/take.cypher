// Never committed: the lock lasts as long as the transaction, and so dies with its connection.
CREATE (:PpiLock {network: $network})
