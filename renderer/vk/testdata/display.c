// A Vulkan layer that stands in for a 60 Hz FIFO display, which Xvfb is not. It serves one
// device, and shows nothing. The environment describes it:
//
//   DISPLAY_IMAGES       the least number of images in a swapchain
//   DISPLAY_WAIT         if set, it has VK_KHR_present_wait
//   DISPLAY_OUT_OF_DATE  the number of the acquire that finds the swapchain out of date
//   DISPLAY_LOG          a file that gets the CLOCK_MONOTONIC time at which each frame is shown
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <vulkan/vk_layer.h>

#define REFRESH 16666667
#define RING 16
#define DEVICE(name) ((PFN_##name)nextDeviceProc(device, #name))

static PFN_vkGetInstanceProcAddr nextInstanceProc;
static PFN_vkGetDeviceProcAddr nextDeviceProc;
static PFN_vkGetPhysicalDeviceSurfaceCapabilitiesKHR nextCapabilities;
static PFN_vkCreateDevice nextCreateDevice;
static VkDevice device;
static VkQueue queue;
static uint32_t images;
static int64_t acquires, acquired, presented, shownAt[RING];

static int setting(const char *name) { return getenv(name) ? atoi(getenv(name)) : 0; }

static int64_t now(void) {
	struct timespec t;
	clock_gettime(CLOCK_MONOTONIC, &t);
	return t.tv_sec * 1000000000 + t.tv_nsec;
}

static void sleepUntil(int64_t time) {
	struct timespec t = {time / 1000000000, time % 1000000000};
	while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &t, 0)) {}
}

static VkResult CreateInstance(const VkInstanceCreateInfo *info, const VkAllocationCallbacks *allocator, VkInstance *out) {
	VkLayerInstanceCreateInfo *link = (void *)info->pNext;
	while (link->sType != VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO || link->function != VK_LAYER_LINK_INFO) link = (void *)link->pNext;
	nextInstanceProc = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
	link->u.pLayerInfo = link->u.pLayerInfo->pNext;
	VkResult result = ((PFN_vkCreateInstance)nextInstanceProc(0, "vkCreateInstance"))(info, allocator, out);
	nextCapabilities = (void *)nextInstanceProc(*out, "vkGetPhysicalDeviceSurfaceCapabilitiesKHR");
	nextCreateDevice = (void *)nextInstanceProc(*out, "vkCreateDevice");
	return result;
}

static VkResult EnumerateDeviceExtensionProperties(VkPhysicalDevice adapter, const char *layer, uint32_t *count, VkExtensionProperties *out) {
	static const VkExtensionProperties all[] = {{"VK_KHR_swapchain", 70}, {"VK_KHR_present_id", 1}, {"VK_KHR_present_wait", 1}};
	*count = setting("DISPLAY_WAIT") ? 3 : 1;
	if (out) memcpy(out, all, *count * sizeof *out);
	return VK_SUCCESS;
}

static void GetPhysicalDeviceFeatures2(VkPhysicalDevice adapter, VkPhysicalDeviceFeatures2 *out) {
	for (VkPhysicalDevicePresentIdFeaturesKHR *feature = out->pNext; feature; feature = feature->pNext)
		feature->presentId = feature->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_ID_FEATURES_KHR ||
			feature->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_WAIT_FEATURES_KHR;
}

static VkResult GetPhysicalDeviceSurfaceCapabilitiesKHR(VkPhysicalDevice adapter, VkSurfaceKHR surface, VkSurfaceCapabilitiesKHR *out) {
	VkResult result = nextCapabilities(adapter, surface, out);
	out->minImageCount = setting("DISPLAY_IMAGES");
	return result;
}

static VkResult CreateDevice(VkPhysicalDevice adapter, const VkDeviceCreateInfo *info, const VkAllocationCallbacks *allocator, VkDevice *out) {
	VkLayerDeviceCreateInfo *link = (void *)info->pNext;
	while (link->sType != VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO || link->function != VK_LAYER_LINK_INFO) link = (void *)link->pNext;
	nextDeviceProc = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
	link->u.pLayerInfo = link->u.pLayerInfo->pNext;
	VkDeviceCreateInfo plain = *info;
	for (VkBaseOutStructure *last = (void *)&plain; last->pNext; last = last->pNext)
		if (last->pNext->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_WAIT_FEATURES_KHR) {
			last->pNext = 0;
			break;
		}
	plain.enabledExtensionCount = 1; // the swapchain's
	VkResult result = nextCreateDevice(adapter, &plain, allocator, out);
	device = *out, acquires = 0;
	return result;
}

static void GetDeviceQueue(VkDevice d, uint32_t family, uint32_t index, VkQueue *out) {
	DEVICE(vkGetDeviceQueue)(d, family, index, out);
	queue = *out;
}

static VkResult CreateSwapchainKHR(VkDevice d, const VkSwapchainCreateInfoKHR *info, const VkAllocationCallbacks *allocator, VkSwapchainKHR *out) {
	images = info->minImageCount, acquired = presented = 0;
	return DEVICE(vkCreateSwapchainKHR)(d, info, allocator, out);
}

static VkResult GetSwapchainImagesKHR(VkDevice d, VkSwapchainKHR swapchain, uint32_t *count, VkImage *out) {
	*count = images;
	if (out) DEVICE(vkGetSwapchainImagesKHR)(d, swapchain, count, out);
	return VK_SUCCESS;
}

// An image comes free when the frame after its own is shown.
static VkResult AcquireNextImageKHR(VkDevice d, VkSwapchainKHR swapchain, uint64_t timeout, VkSemaphore semaphore, VkFence fence, uint32_t *index) {
	if (++acquires == setting("DISPLAY_OUT_OF_DATE")) return VK_ERROR_OUT_OF_DATE_KHR;
	int64_t replacement = acquired - images + 1;
	if (replacement >= presented && replacement > 0) return VK_TIMEOUT;
	if (replacement > 0) sleepUntil(shownAt[replacement % RING]);
	*index = acquired++ % images;
	VkSubmitInfo signal = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .signalSemaphoreCount = semaphore != 0, .pSignalSemaphores = &semaphore};
	return DEVICE(vkQueueSubmit)(queue, 1, &signal, fence);
}

static VkResult QueuePresentKHR(VkQueue q, const VkPresentInfoKHR *info) {
	VkPipelineStageFlags stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
	VkSubmitInfo drawn = {VK_STRUCTURE_TYPE_SUBMIT_INFO, 0, 1, info->pWaitSemaphores, &stage};
	DEVICE(vkQueueSubmit)(q, 1, &drawn, 0);
	DEVICE(vkQueueWaitIdle)(q);
	int64_t ready = now(), before = presented ? shownAt[(presented - 1) % RING] : 0;
	int64_t shown = ((ready > before ? ready : before) / REFRESH + 1) * REFRESH;
	shownAt[presented++ % RING] = shown;
	FILE *log = fopen(getenv("DISPLAY_LOG"), "a");
	fprintf(log, "%lld\n", (long long)shown);
	fclose(log);
	const VkPresentIdKHR *named = info->pNext;
	return named && named->pPresentIds[0] != presented ? VK_ERROR_UNKNOWN : VK_SUCCESS;
}

static VkResult WaitForPresentKHR(VkDevice d, VkSwapchainKHR swapchain, uint64_t id, uint64_t timeout) {
	if (id < 1 || id > presented) return VK_ERROR_UNKNOWN;
	sleepUntil(shownAt[(id - 1) % RING]);
	return VK_SUCCESS;
}

#define HOOK(function) if (!strcmp(name, "vk" #function)) return (PFN_vkVoidFunction)function

PFN_vkVoidFunction displayDeviceProc(VkDevice d, const char *name) {
	HOOK(GetDeviceQueue);
	HOOK(CreateSwapchainKHR);
	HOOK(GetSwapchainImagesKHR);
	HOOK(AcquireNextImageKHR);
	HOOK(QueuePresentKHR);
	HOOK(WaitForPresentKHR);
	return strcmp(name, "vkGetDeviceProcAddr") ? nextDeviceProc(d, name) : (PFN_vkVoidFunction)displayDeviceProc;
}

PFN_vkVoidFunction displayInstanceProc(VkInstance i, const char *name) {
	HOOK(CreateInstance);
	HOOK(CreateDevice);
	HOOK(EnumerateDeviceExtensionProperties);
	HOOK(GetPhysicalDeviceFeatures2);
	HOOK(GetPhysicalDeviceSurfaceCapabilitiesKHR);
	return strcmp(name, "vkGetInstanceProcAddr") ? nextInstanceProc(i, name) : (PFN_vkVoidFunction)displayInstanceProc;
}
