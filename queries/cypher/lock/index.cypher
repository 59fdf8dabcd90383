CREATE INDEX ppi_network IF NOT EXISTS FOR (node:Ppi) ON (node.network)
