MATCH (network:Ppi:Network)
WHERE $networks IS NULL OR network.network IN $networks
RETURN network.network AS name, network.revision AS revision
ORDER BY name
