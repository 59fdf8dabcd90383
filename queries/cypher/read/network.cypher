MATCH (network:Ppi:Network {network: $network})
RETURN properties(network) AS properties
