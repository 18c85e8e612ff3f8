image: shop/worker:1.10
replicas: 8
log: debug
countries: [SE, NO, FI]
