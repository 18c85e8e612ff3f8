# The public API.
image: shop/api:1.10
replicas: 2
log: debug    # while we chase the timeouts

ports:
- 8080
