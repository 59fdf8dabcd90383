SHOW TRANSACTIONS YIELD transactionId, metaData
WHERE metaData.ppi_query = $token
RETURN transactionId AS id
