# The same Neo4j as ppi's local server, in a container:
#
#   export NEO4J_PASSWORD=...    # eight characters or more, with no slash
#   docker compose up --wait
#   export NEO4J_URI=bolt://127.0.0.1:7687
services:
  neo4j:
    image: neo4j:5.26.30-community
    restart: unless-stopped
    environment:
      NEO4J_AUTH: "neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to a password of eight characters or more}"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_db_transaction_monitor_check_interval: 200ms
      NEO4J_server_memory_heap_max__size: "${PPI_HEAP_MB:-2048}m"
      NEO4J_server_memory_pagecache_size: 512m
    ports:
      - "127.0.0.1:7687:7687"
      - "127.0.0.1:7474:7474"
    volumes:
      - data:/data
    healthcheck:
      # cypher-shell reads the password from its environment, which keeps it out of the process list.
      test: ["CMD-SHELL", "NEO4J_USERNAME=neo4j NEO4J_PASSWORD=\"$${NEO4J_AUTH#neo4j/}\" cypher-shell 'RETURN 1'"]
      interval: 15s
      timeout: 15s
      retries: 5
      start_period: 60s
    stop_grace_period: 2m

volumes:
  data:
