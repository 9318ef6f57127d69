package container

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/discovery"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

const poolKubelet = "config.kubeletConfig"

// nodeSystemRefusals are about the settings of the kubelet, Linux and containerd on a pool's nodes.
var nodeSystemRefusals = []*resource.Refusal{{
	ID:      "container.nodePool.kubelet-number-range",
	Summary: "The kubelet's limits on processes, log files, image pulls, image collection and grace periods each have a range.",
	Evidence: evidence.Described(
		"NodeKubeletConfig.podPidsLimit", "NodeKubeletConfig.containerLogMaxFiles", "NodeKubeletConfig.maxParallelImagePulls",
		"NodeKubeletConfig.imageGcLowThresholdPercent", "NodeKubeletConfig.imageGcHighThresholdPercent",
		"NodeKubeletConfig.evictionMaxPodGracePeriodSeconds",
	),
	When: poolWrites(poolKubelet),
	Check: resource.All(
		kubeletNumberWithin("podPidsLimit", 1024, 4194304),
		kubeletNumberWithin("containerLogMaxFiles", 2, 10),
		kubeletNumberWithin("maxParallelImagePulls", 2, 5),
		kubeletNumberWithin("imageGcLowThresholdPercent", 10, 85),
		kubeletNumberWithin("imageGcHighThresholdPercent", 10, 85),
		kubeletNumberWithin("evictionMaxPodGracePeriodSeconds", 0, 300),
	),
}, {
	ID:       "container.nodePool.cpu-quota-period-range",
	Summary:  "The kubelet's period for CPU quotas is from 1 millisecond to 1 second.",
	Evidence: evidence.Described("NodeKubeletConfig.cpuCfsQuotaPeriod"),
	Since:    "2024-04-11", // when the provider's tests gave up 100us
	When:     poolWrites(poolKubelet),
	Check:    durationWithin(poolKubelet+".cpuCfsQuotaPeriod", time.Millisecond, time.Second),
}, {
	ID:       "container.nodePool.restart-period-range",
	Summary:  "The longest wait before a container restarts is from 1 second to 5 minutes.",
	Evidence: evidence.Described("CrashLoopBackOffConfig.maxContainerRestartPeriod"),
	When:     poolWrites(poolKubelet),
	Check:    durationWithin(poolKubelet+".crashLoopBackOff.maxContainerRestartPeriod", time.Second, 5*time.Minute),
}, {
	ID:       "container.nodePool.image-age-range",
	Summary:  "The least age at which an unused image is collected is at most 2 minutes, and below the greatest.",
	Evidence: evidence.Described("NodeKubeletConfig.imageMinimumGcAge", "NodeKubeletConfig.imageMaximumGcAge"),
	When:     poolWrites(poolKubelet),
	Check:    resource.All(durationWithin(poolKubelet+".imageMinimumGcAge", 0, 2*time.Minute), checkImageAgeOrder),
}, {
	ID:       "container.nodePool.image-threshold-order",
	Summary:  "The low threshold for collecting images must be below the high one.",
	Evidence: evidence.Described("NodeKubeletConfig.imageGcLowThresholdPercent"),
	When:     poolWrites(poolKubelet),
	Check: func(v *resource.View) error {
		kubelet := v.Doc.Object(poolKubelet)
		low, high := kubelet.Int("imageGcLowThresholdPercent"), kubelet.Int("imageGcHighThresholdPercent")
		if high > 0 && low >= high {
			return apierror.BadRequest("image_gc_low_threshold_percent must be smaller than image_gc_high_threshold_percent.")
		}
		return nil
	},
}, {
	ID:       "container.nodePool.log-size-range",
	Summary:  "A container's log file is rotated at a size from 10Mi to 500Mi.",
	Evidence: evidence.Described("NodeKubeletConfig.containerLogMaxSize"),
	When:     mutation.And(poolWrites(poolKubelet), mutation.Has(poolKubelet+".containerLogMaxSize")),
	Check: func(v *resource.View) error {
		size := mebibytesOf(v.Doc.Text(poolKubelet + ".containerLogMaxSize"))
		if size < 10 || size > 500 {
			return apierror.BadRequest("container_log_max_size must be between 10Mi and 500Mi.")
		}
		return nil
	},
}, {
	ID:       "container.nodePool.eviction-threshold-range",
	Summary:  "A threshold for soft eviction is at least 100Mi of memory, or else a percentage from 5, 10 or 15 to 50.",
	Evidence: evidence.Described("EvictionSignals.memoryAvailable", "EvictionSignals.nodefsAvailable", "EvictionSignals.imagefsAvailable"),
	When:     poolWrites(poolKubelet),
	Check:    eachEntry(poolKubelet+".evictionSoft", checkEvictionThreshold),
}, {
	ID:       "container.nodePool.eviction-grace-negative",
	Summary:  "The grace period of a soft eviction cannot be negative.",
	Evidence: evidence.Described("EvictionGracePeriod.memoryAvailable"),
	When:     poolWrites(poolKubelet),
	Check: eachEntry(poolKubelet+".evictionSoftGracePeriod", func(signal, period string) error {
		if strings.HasPrefix(period, "-") {
			return apierror.BadRequest("The grace period for %s must not be negative.", discovery.SnakeCase(signal))
		}
		return nil
	}),
}, {
	ID:       "container.nodePool.eviction-reclaim-range",
	Summary:  "The least that an eviction reclaims is a percentage of at most 10.",
	Evidence: evidence.Described("EvictionMinimumReclaim.memoryAvailable"),
	When:     poolWrites(poolKubelet),
	Check: eachEntry(poolKubelet+".evictionMinimumReclaim", func(signal, amount string) error {
		return checkSignalPercentage(signal, amount, 0, 10)
	}),
}, {
	ID:       "container.nodePool.unsafe-sysctl-unknown",
	Summary:  "The unsafe sysctls that pods may set must be in the groups kernel.shm, kernel.msg, kernel.sem, fs.mqueue and net.",
	Evidence: evidence.Described("NodeKubeletConfig.allowedUnsafeSysctls"),
	When:     poolWrites(poolKubelet),
	Check: func(v *resource.View) error {
		for _, name := range v.Doc.Texts(poolKubelet + ".allowedUnsafeSysctls") {
			if !namespacedSysctl.MatchString(name) {
				return apierror.BadRequest("The sysctl %.200q in allowed_unsafe_sysctls is not in a namespaced group.", name)
			}
		}
		return nil
	},
}, {
	ID:       "container.nodePool.sysctl-unsupported",
	Summary:  "A pool can set only the kernel parameters that GKE lists.",
	Evidence: evidence.Described("LinuxNodeConfig.sysctls"),
	When:     poolWrites("config.linuxNodeConfig.sysctls"),
	Check: eachEntry("config.linuxNodeConfig.sysctls", func(name, _ string) error {
		if !slices.Contains(supportedSysctls, name) {
			return apierror.BadRequest("Unsupported kernel parameter %.200s.", name)
		}
		return nil
	}),
}, {
	ID:       "container.nodePool.init-script-given-twice",
	Summary:  "A node's init script comes from Cloud Storage or from Secret Manager, and not from both.",
	Evidence: evidence.Described("InitScript.gcsUri"),
	When: mutation.And(
		poolWrites(nodeInitScript),
		mutation.Has(nodeInitScript+".gcsUri"),
		mutation.Has(nodeInitScript+".gcpSecretManagerSecretUri"),
	),
	Check: badRequest("An init script cannot have both gcs_uri and gcp_secret_manager_secret_uri."),
}, {
	ID:       "container.nodePool.init-script-version-alias",
	Summary:  `An init script from Secret Manager cannot be of the version "latest", but needs a version's number.`,
	Evidence: evidence.Described("InitScript.gcpSecretManagerSecretUri"),
	When: mutation.And(poolWrites(nodeInitScript), func(s mutation.Subject) bool {
		return strings.HasSuffix(s.Doc.Text(nodeInitScript+".gcpSecretManagerSecretUri"), "/versions/latest")
	}),
	Check: badRequest("gcp_secret_manager_secret_uri must have a version number, and not an alias."),
}, {
	ID:       "container.nodePool.registry-host-scheme",
	Summary:  "A registry's mirror can have no scheme but http or https.",
	Evidence: evidence.Described("HostConfig.host"),
	When:     poolWrites("config.containerdConfig"),
	Check: func(v *resource.View) error {
		for _, path := range v.Doc.Expand("config.containerdConfig.registryHosts[].hosts[].host") {
			scheme, _, hasScheme := strings.Cut(strings.ToLower(v.Doc.Text(path)), "://")
			if hasScheme && scheme != "http" && scheme != "https" {
				return apierror.BadRequest("The scheme of a registry host must be http or https, not %.200q.", scheme)
			}
		}
		return nil
	},
}, {
	ID:       "container.nodePool.registry-access-off-with-domains",
	Summary:  "Access to private registries that is turned off cannot list certificate authorities.",
	Evidence: evidence.Reported(clusterManual),
	When: mutation.And(
		poolWrites(registryAccess),
		notSwitchedOn(registryAccess+".enabled"),
		mutation.Has(registryAccess+".certificateAuthorityDomainConfig"),
	),
	Check: badRequest("Private_registry_access_config cannot have other fields unless it is enabled."),
}}

const (
	nodeInitScript = "config.linuxNodeConfig.customNodeInit.initScript"
	registryAccess = "config.containerdConfig.privateRegistryAccessConfig"
)

var namespacedSysctl = regexp.MustCompile(`^(kernel[./](shm|msg|sem)|fs[./]mqueue[./]|net[./])`)

var supportedSysctls = []string{
	"fs.aio-max-nr", "fs.file-max", "fs.inotify.max_user_instances", "fs.inotify.max_user_watches", "fs.nr_open",
	"kernel.core_pattern", "kernel.dmesg_restrict", "kernel.keys.maxbytes", "kernel.keys.maxkeys", "kernel.kptr_restrict",
	"kernel.perf_event_paranoid", "kernel.sched_rt_runtime_us", "kernel.shmall", "kernel.shmmax", "kernel.shmmni",
	"kernel.softlockup_panic", "kernel.sysrq", "kernel.yama.ptrace_scope", "net.core.busy_poll", "net.core.busy_read",
	"net.core.netdev_max_backlog", "net.core.optmem_max", "net.core.rmem_default", "net.core.rmem_max", "net.core.somaxconn",
	"net.core.wmem_default", "net.core.wmem_max", "net.ipv4.neigh.default.gc_thresh1", "net.ipv4.neigh.default.gc_thresh2",
	"net.ipv4.neigh.default.gc_thresh3", "net.ipv4.tcp_congestion_control", "net.ipv4.tcp_ecn", "net.ipv4.tcp_max_orphans",
	"net.ipv4.tcp_max_tw_buckets", "net.ipv4.tcp_mtu_probing", "net.ipv4.tcp_rmem", "net.ipv4.tcp_syn_retries",
	"net.ipv4.tcp_tw_reuse", "net.ipv4.tcp_wmem", "net.netfilter.nf_conntrack_acct", "net.netfilter.nf_conntrack_buckets",
	"net.netfilter.nf_conntrack_max", "net.netfilter.nf_conntrack_tcp_timeout_close_wait",
	"net.netfilter.nf_conntrack_tcp_timeout_established", "net.netfilter.nf_conntrack_tcp_timeout_time_wait",
	"vm.dirty_background_bytes", "vm.dirty_background_ratio", "vm.dirty_bytes", "vm.dirty_expire_centisecs", "vm.dirty_ratio",
	"vm.dirty_writeback_centisecs", "vm.max_map_count", "vm.min_free_kbytes", "vm.overcommit_memory", "vm.overcommit_ratio",
	"vm.swappiness", "vm.vfs_cache_pressure", "vm.watermark_scale_factor",
}

// kubeletNumberWithin checks a setting of the kubelet, unless it is zero and so unset.
func kubeletNumberWithin(field string, least, most int) resource.Check {
	return func(v *resource.View) error {
		number := v.Doc.Object(poolKubelet).Int(field)
		if number != 0 && (number < least || number > most) {
			return apierror.BadRequest("%s must be between %d and %d.", discovery.SnakeCase(field), least, most)
		}
		return nil
	}
}

func checkImageAgeOrder(v *resource.View) error {
	kubelet := v.Doc.Object(poolKubelet)
	least, _ := time.ParseDuration(kubelet.Text("imageMinimumGcAge")) // zero if it is unset
	most, err := time.ParseDuration(cmp.Or(kubelet.Text("imageMaximumGcAge"), "0s"))
	if err != nil || most != 0 && most <= least {
		return apierror.BadRequest(`image_maximum_gc_age must be a duration greater than image_minimum_gc_age, or "0s".`)
	}
	return nil
}

// leastEvictionPercent has the lowest threshold of each signal that is a percentage.
var leastEvictionPercent = map[string]float64{
	"nodefsAvailable": 10, "nodefsInodesFree": 5, "imagefsAvailable": 15, "imagefsInodesFree": 5, "pidAvailable": 10,
}

func checkEvictionThreshold(signal, threshold string) error {
	if signal != "memoryAvailable" {
		return checkSignalPercentage(signal, threshold, leastEvictionPercent[signal], 50)
	}
	if threshold != "" && mebibytesOf(threshold) < 100 {
		return apierror.BadRequest("memory_available must be a quantity of at least 100Mi.")
	}
	return nil
}

func checkSignalPercentage(signal, text string, least, most float64) error {
	number, isPercentage := strings.CutSuffix(text, "%")
	percent, err := strconv.ParseFloat(number, 64)
	if text != "" && (!isPercentage || err != nil || percent < least || percent > most) {
		return apierror.BadRequest("%s must be a percentage between %g%% and %g%%.", discovery.SnakeCase(signal), least, most)
	}
	return nil
}

// mebibytesOf reads a quantity such as 100Mi. It returns 0 for anything else.
func mebibytesOf(quantity string) float64 {
	for unit, mebibytes := range map[string]float64{"Ki": 1.0 / 1024, "Mi": 1, "Gi": 1024} {
		number, ok := strings.CutSuffix(quantity, unit)
		if ok {
			amount, _ := strconv.ParseFloat(number, 64)
			return amount * mebibytes
		}
	}
	return 0
}
