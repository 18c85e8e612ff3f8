# The section in which descmerge puts the metrics of each rocprofiler-compute table, by the
# table's id. A table that is not here goes under its own title. See descmerge(1).
201: System Speed-of-Light
501: Command processor fetcher (CPF)
502: Command processor packet processor (CPC)
601: Workgroup manager utilizations
602: Workgroup Manager - Resource Allocation
701: Wavefront launch stats
702: Wavefront runtime stats
1001: Overall instruction mix
1002: VALU arithmetic instruction mix
1004: MFMA instruction mix
1101: Compute Speed-of-Light
1102: Pipeline statistics
1103: Arithmetic operations
1201: LDS Speed-of-Light
1202: LDS Statistics
1301: L1I Speed-of-Light
1302: L1I cache accesses
1303: L1I <-> L2 interface
1401: Scalar L1D Speed-of-Light
1402: Scalar L1D cache accesses
1403: Scalar L1D Cache - L2 Interface
1501: Busy / stall metrics
1502: Instruction counts
1503: Spill / stack metrics
1504: Vector L1 data-return path or Texture Data (TD)
1601: vL1D Speed-of-Light
1602: vL1D cache stall metrics
1603: vL1D cache access metrics
1605: L1 Unified Translation Cache (UTCL1)
1701: L2 Speed-of-Light
1702: L2-Fabric interface metrics
1703: L2 cache accesses
1705: L2 - Fabric Interface stalls
1706: L2 - Fabric interface detailed metrics

# An architecture or a family with a map of its own uses only that. These families give the ids
# above to other tables, so they go by titles.
gfx11xx: {}
gfx12xx: {}
