/* OpenCL as a program meets it: the loader, driver registrations, platforms and devices. */
#pragma once

#include "model/outcome.h"

typedef enum {
    CLINIC_LOADER_UNKNOWN,
    CLINIC_LOADER_OCL_ICD,
    CLINIC_LOADER_KHRONOS,
} ClinicLoaderFamily;

typedef struct {
    char *path;  /* The libOpenCL.so.1 really mapped */
    char *error; /* Why there is none */
    ClinicLoaderFamily family;
    char *version;
    char *vendors_folder; /* Compiled into it */
} ClinicLoader;
CLINIC_DECLARE_RECORD(ClinicLoader, clinic_loader)

/* An entry of a vendors folder, whether or not the loader reads it. */
typedef struct {
    char *path;
    char *file_type; /* "file", "directory", "fifo" or "other" */
    gint64 mode;
    char *error;   /* The errno name from reading it */
    char *content; /* Its first bytes, escaped as in a C string */
} ClinicIcd;
CLINIC_DECLARE_RECORD(ClinicIcd, clinic_icd)

/* A known driver library, or a copy of the loader, found on disk. */
typedef struct {
    char *path;
    char *real_path;
    gboolean on_search_path; /* Its bare name is enough to load it */
    char *error;             /* The errno name from reading it */
} ClinicLibrary;
CLINIC_DECLARE_RECORD(ClinicLibrary, clinic_library)

/* `properties` maps names such as CL_DEVICE_NAME to values (see properties.h), and
 * `failed_queries` maps the names that the driver refused to its error codes. */
typedef struct {
    char *id;
    char *name;
    char *library;          /* The file that its code was loaded from */
    ClinicOutcome *listing; /* Of its devices */
    JsonObject *properties;
    JsonObject *failed_queries;
} ClinicPlatform;
CLINIC_DECLARE_RECORD(ClinicPlatform, clinic_platform)

typedef enum {
    CLINIC_DEVICE_OTHER,
    CLINIC_DEVICE_GPU,
    CLINIC_DEVICE_CPU,
    CLINIC_DEVICE_ACCELERATOR,
} ClinicDeviceType;

typedef struct {
    char *id;
    char *name;
    char *platform; /* Its name */
    char *platform_id;
    ClinicDeviceType type;
    ClinicOutcome *test;
    JsonObject *properties;
    JsonObject *failed_queries;
} ClinicDevice;
CLINIC_DECLARE_RECORD(ClinicDevice, clinic_device)

/* Names the platform from its properties, gives it an id that is the same in every run and
 * unique in the list, and appends it. The list takes it. */
void clinic_platforms_add(GPtrArray *platforms, ClinicPlatform *platform);
/* The same for a device of that platform. */
void clinic_devices_add(GPtrArray *devices, ClinicDevice *device, const ClinicPlatform *platform);

ClinicPlatform *clinic_platforms_find(const GPtrArray *platforms, const char *id);
ClinicDevice *clinic_devices_find(const GPtrArray *devices, const char *id);

gboolean clinic_device_has_extension(const ClinicDevice *device, const char *extension);
/* CL_DEVICE_VERSION as 120 for "OpenCL 1.2 ...", or 0 where unknown. */
int clinic_device_version(const ClinicDevice *device);
/* What makes many applications refuse a device. Neither holds where the driver did not say. */
gboolean clinic_device_is_old(const ClinicDevice *device); /* OpenCL before 1.2 */
gboolean clinic_device_lacks_images(const ClinicDevice *device);
