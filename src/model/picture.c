#include "model/picture.h"

#include <string.h>

static gsize pixel_bytes(gsize width, gsize height)
{
    return width * height * sizeof(ClinicPixel);
}

ClinicPicture *clinic_picture_new(guint width, guint height)
{
    ClinicPicture *picture = g_atomic_rc_box_alloc0(sizeof *picture + pixel_bytes(width, height));

    picture->width = width;
    picture->height = height;
    return picture;
}

ClinicPicture *clinic_picture_ref(ClinicPicture *picture)
{
    return g_atomic_rc_box_acquire(picture);
}

void clinic_picture_unref(ClinicPicture *picture)
{
    g_atomic_rc_box_release(picture);
}

JsonObject *clinic_picture_to_json(const ClinicPicture *picture)
{
    JsonObject *object = json_object_new();
    g_autofree char *pixels = g_base64_encode((const guchar *)picture->pixels,
                                              pixel_bytes(picture->width, picture->height));

    json_object_set_int_member(object, "width", picture->width);
    json_object_set_int_member(object, "height", picture->height);
    json_object_set_string_member(object, "pixels", pixels);
    return object;
}

ClinicPicture *clinic_picture_from_json(JsonObject *object)
{
    gint64 width = clinic_json_int(object, "width"), height = clinic_json_int(object, "height");
    const char *text = clinic_json_text(object, "pixels");
    gsize size = 0;

    if (!text || MIN(width, height) < 1 || MAX(width, height) > CLINIC_PICTURE_MAX_SIDE)
        return NULL;

    g_autofree guchar *pixels = g_base64_decode(text, &size);

    if (size != pixel_bytes(width, height))
        return NULL;

    ClinicPicture *picture = clinic_picture_new(width, height);

    memcpy(picture->pixels, pixels, size);
    return picture;
}

GBytes *clinic_picture_render(const ClinicPicture *picture, gboolean mark)
{
    static const guint8 magenta[3] = {255, 0, 255};
    gsize count = (gsize)picture->width * picture->height;
    guint8 *bytes = g_malloc(3 * count);

    for (gsize i = 0; i < count; i++) {
        const ClinicPixel *pixel = &picture->pixels[i];

        for (int c = 0; c < 3; c++)
            bytes[3 * i + c] = !mark          ? pixel->colour[c]
                               : pixel->wrong ? magenta[c]
                                              : pixel->colour[c] / 2;
    }
    return g_bytes_new_take(bytes, 3 * count);
}
