/* The sensors that kernel drivers publish in sysfs and hwmon. Reading them wakes a sleeping card.
 */
#pragma once

#include "model/reading.h"

/* Intel's cards count energy, so their power takes two readings. Starts as zeros. */
typedef struct {
    double joules;
    gint64 time;
} ClinicEnergyMeter;

/* Fills in what `reading` lacks. `now` is in microseconds. */
void clinic_sysfs_read_sensors(const char *device, ClinicEnergyMeter *meter, gint64 now,
                               ClinicReading *reading);
