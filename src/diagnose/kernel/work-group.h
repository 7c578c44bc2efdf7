/* Says whether a work-group shape fits a kernel on a device, and which limit it breaks. */
#pragma once

#include "model/build-result.h"

typedef enum {
    CLINIC_FIT_YES,
    CLINIC_FIT_UNKNOWN,        /* The driver did not tell the kernel's limit */
    CLINIC_FIT_REQUIRED_SHAPE, /* The rest name the limit that is broken */
    CLINIC_FIT_SIDE,
    CLINIC_FIT_DEVICE_TOTAL,
    CLINIC_FIT_KERNEL_TOTAL,
    CLINIC_FIT_LOCAL_MEMORY,
} ClinicShapeFit;

/* Reads one to three sides, as in "256", "16x16", "8 × 8 × 4" or "{16, 16}". */
gboolean clinic_shape_parse(const char *text, ClinicShape *shape, GError **error);
/* "16×16". Trailing sides of 1 are left out. */
char *clinic_shape_format(const ClinicShape *shape);

/* `explanation` gets translated sentences, for a shape that fits too. */
ClinicShapeFit clinic_shape_check(const ClinicShape *shape, const ClinicKernelInfo *kernel,
                                  const ClinicBuildResult *result, char **explanation);
/* As in JSON, or NULL where no limit is broken. */
const char *clinic_shape_fit_limit_name(ClinicShapeFit fit);
/* "16×16 does not fit" */
char *clinic_shape_fit_headline(const ClinicShape *shape, ClinicShapeFit fit);
