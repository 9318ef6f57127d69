package compute

// machineClasses gives the gigabytes of memory for each CPU in the classes of a series.
type machineClasses map[string]float64

// machineLines hold the types named series-class-cpus, which a suffix may follow.
var machineLines = []struct {
	series, suffix string
	gbPerCPU       machineClasses
	cpus           []int
	localSSDs      []int // for each number of CPUs
}{
	{"e2", "", machineClasses{"standard": 4, "highcpu": 1}, []int{2, 4, 8, 16, 32}, nil},
	{"e2", "", machineClasses{"highmem": 8}, []int{2, 4, 8, 16}, nil},
	{"n1", "", machineClasses{"standard": 3.75}, []int{1, 2, 4, 8, 16, 32, 64, 96}, nil},
	{"n1", "", machineClasses{"highmem": 6.5, "highcpu": 0.9}, []int{2, 4, 8, 16, 32, 64, 96}, nil},
	{"n2", "", machineClasses{"standard": 4, "highmem": 8, "highcpu": 1}, []int{2, 4, 8, 16, 32, 48, 64, 80, 96}, nil},
	{"n2", "", machineClasses{"standard": 4, "highmem": 6.75}, []int{128}, nil},
	{"n2d", "", machineClasses{"standard": 4, "highmem": 8, "highcpu": 1}, []int{2, 4, 8, 16, 32, 48, 64, 80, 96}, nil},
	{"n2d", "", machineClasses{"standard": 4, "highcpu": 1}, []int{128, 224}, nil},
	{"n4", "", machineClasses{"standard": 4, "highmem": 8, "highcpu": 2}, []int{2, 4, 8, 16, 32, 48, 64, 80}, nil},
	{"n4a", "", machineClasses{"standard": 4, "highmem": 8, "highcpu": 2}, []int{1, 2, 4, 8, 16, 32, 48, 64}, nil},
	{"n4d", "", machineClasses{"standard": 4, "highmem": 8, "highcpu": 2}, []int{2, 4, 8, 16, 32, 48, 64, 80, 96}, nil},
	{"t2a", "", machineClasses{"standard": 4}, []int{1, 2, 4, 8, 16, 32, 48}, nil},
	{"t2d", "", machineClasses{"standard": 4}, []int{1, 2, 4, 8, 16, 32, 48, 60}, nil},
	{"c2", "", machineClasses{"standard": 4}, []int{4, 8, 16, 30, 60}, nil},
	{"c2d", "", machineClasses{"standard": 4, "highmem": 8, "highcpu": 2}, []int{2, 4, 8, 16, 32, 56, 112}, nil},
	{"c3", "", machineClasses{"standard": 4, "highmem": 8, "highcpu": 2}, []int{4, 8, 22, 44, 88, 176}, nil},
	{"c3", "-metal", machineClasses{"standard": 4, "highmem": 8, "highcpu": 8.0 / 3}, []int{192}, nil},
	{"c3", "-lssd", machineClasses{"standard": 4}, []int{4, 8, 22, 44, 88, 176}, []int{1, 2, 4, 8, 16, 32}},
	{"c3d", "", machineClasses{"standard": 4, "highmem": 8, "highcpu": 2}, []int{4, 8, 16, 30, 60, 90, 180, 360}, nil},
	{"c3d", "-lssd", machineClasses{"standard": 4, "highmem": 8}, []int{8, 16, 30, 60, 90, 180, 360}, []int{1, 1, 2, 4, 8, 16, 32}},
	{"c4", "", machineClasses{"standard": 3.75, "highmem": 7.75, "highcpu": 2}, []int{4, 8, 16, 24, 32, 48, 96, 144, 192, 288}, nil},
	{"c4", "", machineClasses{"standard": 3.5, "highmem": 7.5, "highcpu": 2}, []int{2}, nil},
	{"c4", "-metal", machineClasses{"standard": 3.75, "highmem": 7.75}, []int{288}, nil},
	{"c4", "-lssd", machineClasses{"standard": 3.75, "highmem": 7.75}, []int{4, 8, 16, 24, 32, 48, 96, 144, 192, 288}, []int{1, 1, 2, 4, 5, 8, 16, 24, 32, 48}},
	{"c4a", "", machineClasses{"standard": 4, "highmem": 8, "highcpu": 2}, []int{1, 2, 4, 8, 16, 32, 48, 64, 72}, nil},
	{"c4a", "-lssd", machineClasses{"standard": 4, "highmem": 8}, []int{4, 8, 16, 32, 48, 64, 72}, []int{1, 2, 4, 6, 10, 14, 16}},
	{"c4d", "", machineClasses{"standard": 3.875, "highmem": 7.875, "highcpu": 1.875}, []int{2, 4, 8, 16, 32, 48, 64, 96, 192, 384}, nil},
	{"c4d", "-metal", machineClasses{"standard": 4, "highmem": 8, "highcpu": 2}, []int{384}, nil},
	{"c4d", "-lssd", machineClasses{"standard": 3.875, "highmem": 7.875}, []int{8, 16, 32, 48, 64, 96, 192, 384}, []int{1, 1, 2, 4, 6, 8, 16, 32}},
	{"h3", "", machineClasses{"standard": 4}, []int{88}, nil},
	{"h4d", "", machineClasses{"standard": 3.75, "highmem": 7.75}, []int{192}, nil},
	{"h4d", "-lssd", machineClasses{"highmem": 7.75}, []int{192}, []int{10}},
	{"m1", "", machineClasses{"ultramem": 24.025}, []int{40, 80, 160}, nil},
	{"m1", "", machineClasses{"megamem": 1433.6 / 96}, []int{96}, nil},
	{"m2", "", machineClasses{"ultramem": 5888.0 / 208}, []int{208, 416}, nil},
	{"m2", "", machineClasses{"megamem": 5888.0 / 416, "hypermem": 8832.0 / 416}, []int{416}, nil},
	{"m3", "", machineClasses{"ultramem": 30.5}, []int{32, 64, 128}, nil},
	{"m3", "", machineClasses{"megamem": 15.25}, []int{64, 128}, nil},
	{"m4", "", machineClasses{"hypermem": 15.5}, []int{16, 32, 64}, nil},
	{"m4", "", machineClasses{"megamem": 372.0 / 28}, []int{28, 56, 112, 224}, nil},
	{"m4", "", machineClasses{"ultramem": 1488.0 / 56}, []int{56, 112, 224}, nil},
	{"x4", "-metal", machineClasses{"megamem": 6.4}, []int{960}, nil},
	{"x4", "-metal", machineClasses{"megamem": 24576.0 / 1440}, []int{1440}, nil},
	{"x4", "-metal", machineClasses{"megamem": 32768.0 / 1920}, []int{1920}, nil},
	{"z3", "", machineClasses{"highmem": 8}, []int{88, 176}, []int{12, 12}},
	{"z3", "-standardlssd", machineClasses{"highmem": 8}, []int{14, 22, 44, 88, 176}, []int{1, 2, 3, 6, 12}},
	{"z3", "-highlssd", machineClasses{"highmem": 8}, []int{8, 16, 22, 32, 44, 88}, []int{1, 2, 3, 4, 6, 12}},
	{"z3", "-highlssd-metal", machineClasses{"highmem": 8}, []int{192}, []int{12}},
}

// irregularMachines share a core, or have accelerators built in.
var irregularMachines = map[string]machineShape{
	"f1-micro":  {cpus: 1, memoryGb: 0.6, shared: true},
	"g1-small":  {cpus: 1, memoryGb: 1.7, shared: true},
	"e2-micro":  {cpus: 2, memoryGb: 1, shared: true},
	"e2-small":  {cpus: 2, memoryGb: 2, shared: true},
	"e2-medium": {cpus: 2, memoryGb: 4, shared: true},

	"a2-highgpu-1g":     {cpus: 12, memoryGb: 85, accelerator: "nvidia-tesla-a100", cards: 1},
	"a2-highgpu-2g":     {cpus: 24, memoryGb: 170, accelerator: "nvidia-tesla-a100", cards: 2},
	"a2-highgpu-4g":     {cpus: 48, memoryGb: 340, accelerator: "nvidia-tesla-a100", cards: 4},
	"a2-highgpu-8g":     {cpus: 96, memoryGb: 680, accelerator: "nvidia-tesla-a100", cards: 8},
	"a2-megagpu-16g":    {cpus: 96, memoryGb: 1360, accelerator: "nvidia-tesla-a100", cards: 16},
	"a2-ultragpu-1g":    {cpus: 12, memoryGb: 170, accelerator: "nvidia-a100-80gb", cards: 1, localSSDs: 1},
	"a2-ultragpu-2g":    {cpus: 24, memoryGb: 340, accelerator: "nvidia-a100-80gb", cards: 2, localSSDs: 2},
	"a2-ultragpu-4g":    {cpus: 48, memoryGb: 680, accelerator: "nvidia-a100-80gb", cards: 4, localSSDs: 4},
	"a2-ultragpu-8g":    {cpus: 96, memoryGb: 1360, accelerator: "nvidia-a100-80gb", cards: 8, localSSDs: 8},
	"a3-highgpu-1g":     {cpus: 26, memoryGb: 234, accelerator: "nvidia-h100-80gb", cards: 1, localSSDs: 2},
	"a3-highgpu-2g":     {cpus: 52, memoryGb: 468, accelerator: "nvidia-h100-80gb", cards: 2, localSSDs: 4},
	"a3-highgpu-4g":     {cpus: 104, memoryGb: 936, accelerator: "nvidia-h100-80gb", cards: 4, localSSDs: 8},
	"a3-highgpu-8g":     {cpus: 208, memoryGb: 1872, accelerator: "nvidia-h100-80gb", cards: 8, localSSDs: 16},
	"a3-edgegpu-8g":     {cpus: 208, memoryGb: 1872, accelerator: "nvidia-h100-80gb", cards: 8, localSSDs: 16},
	"a3-megagpu-8g":     {cpus: 208, memoryGb: 1872, accelerator: "nvidia-h100-mega-80gb", cards: 8, localSSDs: 16},
	"a3-ultragpu-8g":    {cpus: 224, memoryGb: 2952, accelerator: "nvidia-h200-141gb", cards: 8, localSSDs: 32},
	"a4-highgpu-8g":     {cpus: 224, memoryGb: 3968, accelerator: "nvidia-b200", cards: 8, localSSDs: 32},
	"a4x-highgpu-4g":    {cpus: 140, memoryGb: 884, accelerator: "nvidia-gb200", cards: 4, localSSDs: 4},
	"g2-standard-4":     {cpus: 4, memoryGb: 16, accelerator: "nvidia-l4", cards: 1},
	"g2-standard-8":     {cpus: 8, memoryGb: 32, accelerator: "nvidia-l4", cards: 1},
	"g2-standard-12":    {cpus: 12, memoryGb: 48, accelerator: "nvidia-l4", cards: 1},
	"g2-standard-16":    {cpus: 16, memoryGb: 64, accelerator: "nvidia-l4", cards: 1},
	"g2-standard-24":    {cpus: 24, memoryGb: 96, accelerator: "nvidia-l4", cards: 2},
	"g2-standard-32":    {cpus: 32, memoryGb: 128, accelerator: "nvidia-l4", cards: 1},
	"g2-standard-48":    {cpus: 48, memoryGb: 192, accelerator: "nvidia-l4", cards: 4},
	"g2-standard-96":    {cpus: 96, memoryGb: 384, accelerator: "nvidia-l4", cards: 8},
	"g4-standard-48":    {cpus: 48, memoryGb: 180, accelerator: "nvidia-rtx-pro-6000", cards: 1},
	"g4-standard-96":    {cpus: 96, memoryGb: 360, accelerator: "nvidia-rtx-pro-6000", cards: 2},
	"g4-standard-192":   {cpus: 192, memoryGb: 720, accelerator: "nvidia-rtx-pro-6000", cards: 4},
	"g4-standard-384":   {cpus: 384, memoryGb: 1440, accelerator: "nvidia-rtx-pro-6000", cards: 8},
	"ct3-hightpu-4t":    {cpus: 96, memoryGb: 335},
	"ct3p-hightpu-4t":   {cpus: 96, memoryGb: 335},
	"ct4p-hightpu-4t":   {cpus: 240, memoryGb: 407},
	"ct5l-hightpu-1t":   {cpus: 24, memoryGb: 48},
	"ct5l-hightpu-4t":   {cpus: 112, memoryGb: 192},
	"ct5l-hightpu-8t":   {cpus: 224, memoryGb: 384},
	"ct5lp-hightpu-1t":  {cpus: 24, memoryGb: 48},
	"ct5lp-hightpu-4t":  {cpus: 112, memoryGb: 192},
	"ct5lp-hightpu-8t":  {cpus: 224, memoryGb: 384},
	"ct5p-hightpu-4t":   {cpus: 208, memoryGb: 448},
	"ct6e-standard-1t":  {cpus: 44, memoryGb: 176},
	"ct6e-standard-4t":  {cpus: 180, memoryGb: 720},
	"ct6e-standard-8t":  {cpus: 180, memoryGb: 1440},
	"tpu7x-standard-4t": {cpus: 224, memoryGb: 960},
}

// customMachineLimits are by series. A name without one is an N1.
var customMachineLimits = map[string]struct {
	cpus            int
	single          bool    // whether it may have one CPU; other numbers are even
	leastGb, mostGb float64 // for each CPU, without extended memory
}{
	"":    {96, true, 0.9, 6.5},
	"n1":  {96, true, 0.9, 6.5},
	"e2":  {32, false, 0.5, 8},
	"n2":  {128, false, 0.5, 8},
	"n2d": {96, false, 0.5, 8},
	"n4":  {80, false, 2, 8},
	"n4a": {64, true, 2, 8},
	"n4d": {96, false, 2, 8},
}
