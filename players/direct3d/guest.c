// PLAY.EXE: runs each command list in the folder `lists` through Direct3D 7, and saves the frames
// in `pictures`. It knows no chip: players/direct3d/list.hpp defines the commands, and the host
// chooses every state and format. It has no C library, so that Windows 98 and a first Pentium can
// load it.
#define DIRECT3D_VERSION 0x0700
#define INITGUID
#include <d3d.h>
#include <stdarg.h>
#include <windows.h>

enum Operation {
  kScreen = 1,
  kTarget,
  kDevice,
  kTexture,
  kBegin,
  kRenderState,
  kStageState,
  kBind,
  kDraw,
  kSave
};

typedef struct {
  DWORD operation, a, b, c, words;
  DWORD payload[];
} Command;

enum { kMostTextures = 4096, kFormatWords = sizeof(DDPIXELFORMAT) / sizeof(DWORD) };

static HANDLE log_file;
static HWND window;
static BOOL is_full_screen, has_described_device;
static IDirectDraw7* direct_draw;
static IDirect3D7* direct_3d;

// What one list has made.
static IDirectDrawSurface7 *screen, *target, *depth, *textures[kMostTextures];
static IDirect3DDevice7* device;
static RECT frame;
static DWORD last_passes;
static char picture_path[2 * MAX_PATH];

/// Each line reaches the disk at once, in case the driver then hangs.
static void say(const char* format, ...) {
  static char line[1024 + 2];
  va_list arguments;
  va_start(arguments, format);
  wvsprintfA(line, format, arguments);
  va_end(arguments);
  lstrcatA(line, "\r\n");
  DWORD written;
  WriteFile(log_file, line, lstrlenA(line), &written, NULL);
  FlushFileBuffers(log_file);
}

static BOOL succeeds(HRESULT result, const char* call) {
  if (FAILED(result)) say("  failed: %s gave %08lx", call, result);
  return SUCCEEDED(result);
}

static BOOL fails_for(const char* reason) {
  say("  failed: %s", reason);
  return FALSE;
}

static void release(IDirectDrawSurface7** surface) {
  if (*surface != NULL) IDirectDrawSurface7_Release(*surface);
  *surface = NULL;
}

static DDSURFACEDESC2 description(DWORD width, DWORD height, const DWORD* format, DWORD caps) {
  return (DDSURFACEDESC2){.dwSize = sizeof(DDSURFACEDESC2),
                          .dwFlags = DDSD_CAPS | DDSD_WIDTH | DDSD_HEIGHT | DDSD_PIXELFORMAT,
                          .dwWidth = width,
                          .dwHeight = height,
                          .ddpfPixelFormat = *(const DDPIXELFORMAT*)format,
                          .ddsCaps.dwCaps = caps};
}

/// The target is off the screen, so a list may do without any of this.
static void open_screen(const Command* command) {
  if (is_full_screen &&
      FAILED(IDirectDraw7_SetDisplayMode(direct_draw, command->a, command->b, command->c, 0, 0)))
    say("  no display mode of %lux%lu and %lu bits", command->a, command->b, command->c);
  DDSURFACEDESC2 primary = {
      .dwSize = sizeof primary, .dwFlags = DDSD_CAPS, .ddsCaps.dwCaps = DDSCAPS_PRIMARYSURFACE};
  IDirectDrawClipper* clipper;
  if (SUCCEEDED(IDirectDraw7_CreateSurface(direct_draw, &primary, &screen, NULL)) &&
      !is_full_screen && SUCCEEDED(IDirectDraw7_CreateClipper(direct_draw, 0, &clipper, NULL))) {
    IDirectDrawClipper_SetHWnd(clipper, 0, window);
    IDirectDrawSurface7_SetClipper(screen, clipper);
    IDirectDrawClipper_Release(clipper);
  }
}

static BOOL make_target(const Command* command) {
  frame = (RECT){0, 0, (LONG)command->a, (LONG)command->b};
  DDSURFACEDESC2 wanted =
      description(command->a, command->b, command->payload,
                  DDSCAPS_OFFSCREENPLAIN | DDSCAPS_3DDEVICE | DDSCAPS_VIDEOMEMORY);
  return succeeds(IDirectDraw7_CreateSurface(direct_draw, &wanted, &target, NULL),
                  "CreateSurface for the target");
}

static HRESULT CALLBACK log_format(DDPIXELFORMAT* format, void* unused) {
  (void)unused;
  if (format->dwFlags & DDPF_FOURCC) {
    say("Compressed format: %08lx", format->dwFourCC);
  } else {
    say("%s format: %lu bits, masks %lx %lx %lx %lx",
        format->dwFlags & DDPF_BUMPDUDV ? "Bump" : "Texture", format->dwRGBBitCount,
        format->dwRBitMask, format->dwGBitMask, format->dwBBitMask, format->dwRGBAlphaBitMask);
  }
  return D3DENUMRET_OK;
}

static void describe_device(void) {
  static D3DDEVICEDESC7 caps;
  IDirect3DDevice7_GetCaps(device, &caps);
  say("Limits: textures of %lux%lu, %u at once, %u stages, operations %08lx",
      caps.dwMaxTextureWidth, caps.dwMaxTextureHeight, caps.wMaxSimultaneousTextures,
      caps.wMaxTextureBlendStages, caps.dwTextureOpCaps);
  IDirect3DDevice7_EnumTextureFormats(device, log_format, NULL);
  has_described_device = TRUE;
}

static void try_device(const Command* command) {
  if (device != NULL) return;
  DDSURFACEDESC2 wanted = description(frame.right, frame.bottom, command->payload,
                                      DDSCAPS_ZBUFFER | DDSCAPS_VIDEOMEMORY);
  HRESULT result = IDirectDraw7_CreateSurface(direct_draw, &wanted, &depth, NULL);
  if (SUCCEEDED(result)) result = IDirectDrawSurface7_AddAttachedSurface(target, depth);
  if (SUCCEEDED(result))
    result = IDirect3D7_CreateDevice(direct_3d, &IID_IDirect3DHALDevice, target, &device);
  if (SUCCEEDED(result)) return;
  say("  no device with a depth buffer of %lu bits: %08lx",
      wanted.ddpfPixelFormat.dwZBufferBitDepth, result);
  if (depth != NULL) IDirectDrawSurface7_DeleteAttachedSurface(target, 0, depth);
  release(&depth);
  device = NULL;
}

/// Clears the wanted format's size once it is found.
static HRESULT CALLBACK tick_off(DDPIXELFORMAT* format, void* context) {
  DDPIXELFORMAT* wanted = context;
  if (format->dwFlags == wanted->dwFlags && format->dwRGBBitCount == wanted->dwRGBBitCount &&
      format->dwRBitMask == wanted->dwRBitMask && format->dwGBitMask == wanted->dwGBitMask)
    wanted->dwSize = 0;
  return D3DENUMRET_OK;
}

static BOOL fill_levels(IDirectDrawSurface7* level, DWORD levels, const BYTE* texels) {
  for (;;) {
    DDSURFACEDESC2 locked = {.dwSize = sizeof locked};
    if (!succeeds(IDirectDrawSurface7_Lock(level, NULL, &locked, DDLOCK_WAIT, NULL), "Lock"))
      return FALSE;
    const DWORD row_bytes = locked.dwWidth * locked.ddpfPixelFormat.dwRGBBitCount / 8;
    for (DWORD y = 0; y < locked.dwHeight; ++y) {
      BYTE* row = (BYTE*)locked.lpSurface + y * locked.lPitch;
      for (DWORD x = 0; x < row_bytes; ++x) row[x] = *texels++;
    }
    IDirectDrawSurface7_Unlock(level, NULL);
    if (--levels == 0) return TRUE;
    DDSCAPS2 caps = {.dwCaps = DDSCAPS_TEXTURE | DDSCAPS_MIPMAP};
    IDirectDrawSurface7* next;
    if (!succeeds(IDirectDrawSurface7_GetAttachedSurface(level, &caps, &next), "the next level"))
      return FALSE;
    IDirectDrawSurface7_Release(next);  // the chain keeps it
    level = next;
  }
}

static BOOL try_texture(const Command* command) {
  IDirectDrawSurface7** texture = &textures[command->a % kMostTextures];
  if (*texture != NULL) return TRUE;
  DDSURFACEDESC2 wanted =
      description(LOWORD(command->b), HIWORD(command->b), command->payload, DDSCAPS_TEXTURE);
  DDPIXELFORMAT format = wanted.ddpfPixelFormat;
  IDirect3DDevice7_EnumTextureFormats(device, tick_off, &format);
  if (format.dwSize != 0) {
    say("  the driver has no format of %lu bits with masks %lx %lx %lx", format.dwRGBBitCount,
        format.dwRBitMask, format.dwGBitMask, format.dwBBitMask);
    return TRUE;
  }
  wanted.ddsCaps.dwCaps2 = DDSCAPS2_TEXTUREMANAGE;
  if (command->c > 1) {
    wanted.dwFlags |= DDSD_MIPMAPCOUNT;
    wanted.dwMipMapCount = command->c;
    wanted.ddsCaps.dwCaps |= DDSCAPS_MIPMAP | DDSCAPS_COMPLEX;
  }
  const HRESULT result = IDirectDraw7_CreateSurface(direct_draw, &wanted, texture, NULL);
  if (FAILED(result)) say("  no texture of %lux%lu", wanted.dwWidth, wanted.dwHeight);
  return succeeds(result, "CreateSurface") &&
         fill_levels(*texture, command->c, (const BYTE*)(command->payload + kFormatWords));
}

static BOOL begin(const Command* command) {
  if (device == NULL) return fails_for("the driver cannot draw on that target; try full screen");
  if (!has_described_device) describe_device();
  D3DVIEWPORT7 view = {0, 0, frame.right, frame.bottom, 0, 1};
  last_passes = 1;
  return succeeds(IDirect3DDevice7_SetViewport(device, &view), "SetViewport") &&
         succeeds(IDirect3DDevice7_Clear(device, 0, NULL, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER,
                                         command->a, 1, 0),
                  "Clear") &&
         succeeds(IDirect3DDevice7_BeginScene(device), "BeginScene");
}

static BOOL bind_texture(const Command* command) {
  IDirectDrawSurface7* texture = textures[command->b % kMostTextures];
  if (command->b != 0 && texture == NULL) return fails_for("the driver lacks a texture's format");
  return succeeds(IDirect3DDevice7_SetTexture(device, command->a, texture), "SetTexture");
}

static BOOL draw(const Command* command) {
  DWORD passes = 1;
  if (!succeeds(IDirect3DDevice7_ValidateDevice(device, &passes), "ValidateDevice")) return FALSE;
  if (passes != last_passes) say("  ValidateDevice: %lu passes", passes);
  last_passes = passes;
  return succeeds(IDirect3DDevice7_DrawPrimitive(device, D3DPT_TRIANGLELIST, command->a,
                                                 (void*)command->payload, command->b, 0),
                  "DrawPrimitive");
}

static void show(void) {
  RECT place = frame;
  if (!is_full_screen) MapWindowPoints(window, NULL, (POINT*)&place, 2);
  if (screen != NULL) IDirectDrawSurface7_Blt(screen, &place, target, NULL, DDBLT_WAIT, NULL);
  for (MSG message; PeekMessageA(&message, NULL, 0, 0, PM_REMOVE);) DispatchMessageA(&message);
}

static BOOL put(HANDLE file, const void* bytes, DWORD count) {
  DWORD written;
  return WriteFile(file, bytes, count, &written, NULL) && written == count;
}

static BOOL save(const Command* command) {
  // A row goes through ordinary memory, since the file system may not read the card's.
  static BYTE row[4 * 2048];
  DDSURFACEDESC2 locked = {.dwSize = sizeof locked};
  if (command->b > sizeof row || !succeeds(IDirect3DDevice7_EndScene(device), "EndScene"))
    return FALSE;
  show();
  const DWORD access = DDLOCK_WAIT | DDLOCK_READONLY | DDLOCK_NOSYSLOCK;
  if (!succeeds(IDirectDrawSurface7_Lock(target, NULL, &locked, access, NULL), "Lock"))
    return FALSE;
  HANDLE file = CreateFileA(picture_path, GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, 0, NULL);
  BOOL is_whole = put(file, command->payload, command->c);
  for (LONG y = frame.bottom - 1; y >= 0 && is_whole; --y) {
    const BYTE* pixels = (const BYTE*)locked.lpSurface + y * locked.lPitch;
    for (DWORD x = 0; x < command->b; ++x) row[x] = x < command->a ? pixels[x] : 0;
    is_whole = put(file, row, command->b);
  }
  CloseHandle(file);
  IDirectDrawSurface7_Unlock(target, NULL);
  if (!is_whole) DeleteFileA(picture_path);
  return is_whole || fails_for("the picture cannot be written; is the disk full?");
}

static BOOL run(const Command* command) {
  const DWORD a = command->a;
  const DWORD b = command->b;
  switch (command->operation) {
    case kScreen: open_screen(command); return TRUE;
    case kTarget: return make_target(command);
    case kDevice: try_device(command); return TRUE;
    case kTexture: return try_texture(command);
    case kBegin: return begin(command);
    case kRenderState:
      return succeeds(IDirect3DDevice7_SetRenderState(device, a, b), "SetRenderState");
    case kStageState:
      return succeeds(IDirect3DDevice7_SetTextureStageState(device, a, b, command->c),
                      "SetTextureStageState");
    case kBind: return bind_texture(command);
    case kDraw: return draw(command);
    case kSave: return save(command);
    default: return fails_for("the list is damaged");
  }
}

/// Returns whether the list got as far as saving its picture.
static BOOL run_list(const DWORD* words, DWORD count) {
  const DWORD header = sizeof(Command) / sizeof(DWORD);
  for (;;) {
    const Command* command = (const Command*)words;
    if (count < header || count - header < command->words)
      return fails_for("the list is cut short; copy it again");
    if (!run(command)) return FALSE;
    if (command->operation == kSave) return TRUE;
    words += header + command->words;
    count -= header + command->words;
  }
}

static void release_all(void) {
  if (device != NULL) {
    IDirect3DDevice7_EndScene(device);  // a list that failed has left it open
    for (DWORD stage = 0; stage < 8; ++stage) IDirect3DDevice7_SetTexture(device, stage, NULL);
    IDirect3DDevice7_Release(device);
  }
  device = NULL;
  for (int i = 0; i < kMostTextures; ++i) release(&textures[i]);
  release(&target);
  release(&depth);
  release(&screen);
}

static BOOL play(char* name) {
  static char list_path[2 * MAX_PATH];
  wsprintfA(list_path, "lists\\%s", name);
  name[lstrlenA(name) - 4] = '\0';
  wsprintfA(picture_path, "pictures\\%s.bmp", name);
  say("Playing %s", name);
  DeleteFileA(picture_path);

  HANDLE file = CreateFileA(list_path, GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
  DWORD size = GetFileSize(file, NULL);
  DWORD* words = size == INVALID_FILE_SIZE ? NULL : GlobalAlloc(GMEM_FIXED, size);
  const BOOL is_read = words != NULL && ReadFile(file, words, size, &size, NULL);
  CloseHandle(file);
  const BOOL is_saved = is_read ? run_list(words, size / 4) : fails_for("the list cannot be read");
  release_all();
  GlobalFree(words);
  return is_saved;
}

static void describe_system(void) {
  // Some drivers write past the end of this structure.
  static DDDEVICEIDENTIFIER2 card[2];
  const DWORD version = GetVersion();
  say("Windows: %lu.%lu%s", version & 255, version >> 8 & 255,
      GetProcAddress(GetModuleHandleA("ntdll.dll"), "wine_get_version") ? ", under Wine" : "");
  IDirectDraw7_GetDeviceIdentifier(direct_draw, card, 0);
  say("Card: %s, PCI %04lx:%04lx, revision %lx, subsystem %08lx", card->szDescription,
      card->dwVendorId, card->dwDeviceId, card->dwRevision, card->dwSubSysId);
  const LARGE_INTEGER driver = card->liDriverVersion;
  say("Driver: %s %u.%u.%u.%u", card->szDriver, HIWORD(driver.HighPart), LOWORD(driver.HighPart),
      HIWORD(driver.LowPart), LOWORD(driver.LowPart));
  DDSURFACEDESC2 mode = {.dwSize = sizeof mode};
  IDirectDraw7_GetDisplayMode(direct_draw, &mode);
  say("Screen: %s, on a desktop of %lu bits", is_full_screen ? "full" : "a window",
      mode.ddpfPixelFormat.dwRGBBitCount);
}

static BOOL open_direct_3d(void) {
  window = CreateWindowA("static", "", WS_POPUP | WS_VISIBLE | SS_BLACKRECT, 0, 0, 640, 480, NULL,
                         NULL, NULL, NULL);
  const DWORD level = is_full_screen ? DDSCL_EXCLUSIVE | DDSCL_FULLSCREEN : DDSCL_NORMAL;
  if (!succeeds(DirectDrawCreateEx(NULL, (void**)&direct_draw, &IID_IDirectDraw7, NULL),
                "DirectDrawCreateEx"))
    return FALSE;
  describe_system();
  return succeeds(IDirectDraw7_SetCooperativeLevel(direct_draw, window, level | DDSCL_FPUPRESERVE),
                  "SetCooperativeLevel") &&
         succeeds(IDirectDraw7_QueryInterface(direct_draw, &IID_IDirect3D7, (void**)&direct_3d),
                  "asking for Direct3D 7");
}

/// An option is a space, a slash and a word, of which only the first letter counts.
static BOOL has_option(char letter) {
  for (const char* at = GetCommandLineA(); *at != '\0'; ++at) {
    if (at[0] == ' ' && at[1] == '/' && (at[2] | 0x20) == letter) return TRUE;
  }
  return FALSE;
}

static void enter_own_folder(void) {
  static char path[MAX_PATH + 1];
  DWORD length = GetModuleFileNameA(NULL, path, MAX_PATH);
  while (length > 0 && path[length - 1] != '\\') --length;
  path[length] = '\0';
  SetCurrentDirectoryA(path);
}

static void finish(const char* message, UINT status) {
  say("%s", message);
  if (direct_draw != NULL && is_full_screen) {
    IDirectDraw7_RestoreDisplayMode(direct_draw);
    IDirectDraw7_SetCooperativeLevel(direct_draw, window, DDSCL_NORMAL);
  }
  DestroyWindow(window);
  if (!has_option('q')) MessageBoxA(NULL, message, "retrobump", MB_OK);
  ExitProcess(status);
}

// NOLINTNEXTLINE(readability-identifier-naming,misc-use-internal-linkage): the linker's entry point
void WinMainCRTStartup(void) {
  static WIN32_FIND_DATAA found;
  static char summary[128];
  is_full_screen = has_option('f');
  enter_own_folder();
  CreateDirectoryA("pictures", NULL);
  log_file = CreateFileA("pictures\\play.log", GENERIC_WRITE, FILE_SHARE_READ, NULL, CREATE_ALWAYS,
                         0, NULL);
  if (log_file == INVALID_HANDLE_VALUE)
    finish("Nothing can be written here. Copy the folder to a hard disk first.", 2);
  HANDLE search = FindFirstFileA("lists\\*.lst", &found);
  if (search == INVALID_HANDLE_VALUE) finish("The folder 'lists' is missing or empty.", 2);
  if (!open_direct_3d()) finish("Direct3D 7 does not start. Is DirectX 7 installed?", 2);
  int lists = 0;
  int saved = 0;
  do {
    ++lists;
    saved += play(found.cFileName);
  } while (FindNextFileA(search, &found));
  wsprintfA(summary, "%d of %d pictures were saved in the folder 'pictures', with play.log.", saved,
            lists);
  finish(summary, saved == lists ? 0 : 1);
}
