# Queries are not parsed. Most diffs in a dashboard's JSON come from the mutations that every API has:
# zero values and empty lists vanish, and 64-bit numbers come back as text.

standard: {patch: update}
methods: {create: createDashboard}
complete: keepProjectNumber
unpublished: true # the console exports fields such as apiSource, which Google takes

mutations:
  - id: monitoring.dashboard.name-has-number
    summary: A dashboard's name comes back with the project's number.
    kind: canonicalize
    field: name
    phase: [read]
    func: numberProject
    evidence: reported
    sources: [https://github.com/GoogleCloudPlatform/monitoring-dashboard-samples/pull/270]

  - id: monitoring.dashboard.default-target-axis
    summary: A chart's data set is plotted on the axis Y1 unless it says otherwise.
    type: DataSet
    defaults: {targetAxis: Y1}
    since: 2021-08-13
    evidence: reported
    sources: [https://github.com/hashicorp/terraform-provider-google/issues/9976]

  - id: monitoring.dashboard.filter-value-type-inferred
    summary: A dashboard's filter gains the type of its value.
    type: DashboardFilter
    defaults: {valueType: "${has(self.stringArrayValue) ? 'STRING_ARRAY' : 'STRING'}"}
    since: 2024-11-01 # about when the field was published
    evidence: inferred
    sources: [the API's description of DashboardFilter.valueType]

refusals:
  - id: monitoring.dashboard.display-name-required
    summary: A dashboard must have a display name.
    required: [displayName]
    evidence: documented
    sources: [the API's description of Dashboard.displayName]

  - id: monitoring.dashboard.etag-required
    summary: An update of a dashboard must send its etag.
    phase: [update]
    if: sent.etag == ''
    message: Update Dashboard should specify a non empty etag.
    evidence: documented
    sources: [the API's description of Dashboard.etag, resourceMonitoringDashboardUpdate in hashicorp/terraform-provider-google]

  - id: monitoring.dashboard.column-count
    summary: A mosaic has from 1 to 48 columns.
    type: MosaicLayout
    if: self.columns > 48 || self.columns < 1 && size(self.tiles) > 0
    message: "Field mosaicLayout.columns has an invalid value of ${self.columns}: it must be between 1 and 48."
    evidence: documented
    sources: [the API's description of MosaicLayout.columns]

  - id: monitoring.dashboard.tile-outside-grid
    summary: A tile is at least one block wide and high, and lies within the mosaic's columns.
    type: MosaicLayout
    if: self.tiles.exists(t, t.width < 1 || t.height < 1 || t.xPos < 0 || t.yPos < 0 || t.xPos + t.width > self.columns)
    message: Each of mosaicLayout.tiles must have a width and a height of at least 1, and lie within the ${self.columns} columns.
    evidence: documented
    sources: ["the API's description of Tile.width, Tile.height, Tile.xPos, Tile.yPos"]

  - id: monitoring.dashboard.logs-panel-too-small
    summary: A tile with a logs panel is at least three blocks wide and high.
    type: Tile
    if: has(self.widget.logsPanel) && (self.width < 3 || self.height < 3)
    message: "Field mosaicLayout.tiles has an invalid value: LogsPanel must have a minimum width of 3 and height of 3."
    evidence: documented
    sources: [Google's page on troubleshooting dashboards]

  - id: monitoring.dashboard.chart-threshold-styled
    summary: A threshold in an XY chart has neither a colour nor a direction.
    type: XyChart
    if: self.thresholds.exists(t, t.color in ['YELLOW', 'RED'] || t.direction in ['ABOVE', 'BELOW'])
    message: The color and the direction of a threshold cannot be specified within an XyChart.
    evidence: documented
    sources: ["the API's description of Threshold.color, Threshold.direction"]

doubts:
  - field: etag
    if: has(sent.etag) && !has(oldSelf.etag)
    why: The API's description says that a new dashboard should have no etag, and not whether Google refuses one.

  - field: mosaicLayout.tiles[].widget.xyChart.chartOptions.displayHorizontal
    why: The console exports false here, and no source says whether Google leaves that out as it does other zeros, which would be a diff.
