#include "worker/query.h"

#include "worker/channel.h"

void clinic_query_platform(const ClinicQuery *query, cl_platform_id id, ClinicPlatform *platform)
{
#define P(name)                                                                                    \
    {                                                                                              \
        char v[8192] = "";                                                                         \
        clinic_channel_announce("clGetPlatformInfo(" #name ")", CLINIC_PACE_CALL);                 \
        if (!clinic_cl.clGetPlatformInfo(id, name, sizeof v - 1, v, NULL))                         \
            json_object_set_string_member(platform->properties, #name, v);                         \
    }
    P(CL_PLATFORM_NAME) P(CL_PLATFORM_VENDOR) P(CL_PLATFORM_VERSION) P(CL_PLATFORM_PROFILE)
}

void clinic_query_device(const ClinicQuery *query, cl_device_id id, ClinicDevice *device)
{
    union {
        char text[8192];
        cl_uint u[6];
        cl_ulong l;
        guchar b[24];
    } v;
#define Q(name, code)                                                                              \
    (memset(&v, 0, sizeof v),                                                                      \
     clinic_channel_announce("clGetDeviceInfo(" name ")", CLINIC_PACE_CALL),                       \
     !clinic_cl.clGetDeviceInfo(id, code, sizeof v - 1, &v, NULL))
#define T(name)                                                                                    \
    if (Q(#name, name))                                                                            \
        json_object_set_string_member(device->properties, #name, v.text);
#define I(name)                                                                                    \
    if (Q(#name, name))                                                                            \
        json_object_set_int_member(device->properties, #name, (gint64)v.l);
#define B(name)                                                                                    \
    if (Q(#name, name))                                                                            \
        json_object_set_boolean_member(device->properties, #name, v.u[0]);
    T(CL_DEVICE_NAME)
    T(CL_DEVICE_VENDOR) T(CL_DEVICE_VERSION) T(CL_DRIVER_VERSION) T(CL_DEVICE_EXTENSIONS)
        T(CL_DEVICE_OPENCL_C_VERSION) I(CL_DEVICE_VENDOR_ID) I(CL_DEVICE_MAX_COMPUTE_UNITS)
            I(CL_DEVICE_GLOBAL_MEM_SIZE) I(CL_DEVICE_MAX_MEM_ALLOC_SIZE)
                I(CL_DEVICE_MAX_CLOCK_FREQUENCY) I(CL_DEVICE_MAX_WORK_GROUP_SIZE)
                    I(CL_DEVICE_LOCAL_MEM_SIZE) I(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE)
                        B(CL_DEVICE_IMAGE_SUPPORT) if (Q("CL_DEVICE_TYPE", CL_DEVICE_TYPE))
                            device->type = v.l & CL_DEVICE_TYPE_CPU   ? CLINIC_DEVICE_CPU
                                           : v.l & CL_DEVICE_TYPE_GPU ? CLINIC_DEVICE_GPU
                                           : v.l & CL_DEVICE_TYPE_ACCELERATOR
                                               ? CLINIC_DEVICE_ACCELERATOR
                                               : CLINIC_DEVICE_OTHER;
    char a[32];
    if (clinic_device_has_extension(device, "cl_khr_pci_bus_info") &&
        Q("CL_DEVICE_PCI_BUS_INFO_KHR", 0x410F)) {
        g_snprintf(a, sizeof a, "%04x:%02x:%02x.%x", v.u[0], v.u[1], v.u[2], v.u[3]);
        json_object_set_string_member(device->properties, "CL_DEVICE_PCI_BUS_INFO_KHR", a);
    }
    if (clinic_device_has_extension(device, "cl_amd_device_attribute_query") &&
        Q("CL_DEVICE_TOPOLOGY_AMD", 0x4037) && v.u[0] == 1) {
        g_snprintf(a, sizeof a, "%02x:%02x.%x", v.b[21], v.b[22], v.b[23]);
        json_object_set_string_member(device->properties, "CL_DEVICE_TOPOLOGY_AMD", a);
    }
    if (clinic_device_has_extension(device, "cl_nv_device_attribute_query") &&
        Q("CL_DEVICE_PCI_BUS_ID_NV", 0x4008))
        json_object_set_int_member(device->properties, "CL_DEVICE_PCI_BUS_ID_NV", v.u[0]);
}

void clinic_query_context(const ClinicQuery *query, cl_context context, ClinicDevice *device)
{
}
