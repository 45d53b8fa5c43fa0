-- Keeps what a Dreamcast program sends back in MAME: serial.bmp from the serial port, or else the
-- file that it writes through the dcload of dreamcast_rom.s. It ends MAME once that is whole.
local memory = manager.machine.devices[":maincpu"].spaces["program"]
local NOTES, WRITE, OPEN, CLOSE, EXIT, FILE = 0x0c000000, 1, 2, 3, 15, 7

local function save(name, bytes)
  local file = assert(io.open(name, "wb"))
  file:write(bytes)
  file:close()
end

local function bytes_at(address, count)
  local start = address & 0x1fffffff
  return memory:read_range(start, start + count - 1, 8)
end

local sent = {}
-- The bus is 64 bits wide, and the data register is its fifth byte. A tap lasts while it is held.
local tap = memory:install_write_tap(0xffe80008, 0xffe8000f, "serial", function(_, data, mask)
  if mask >> 32 & 255 ~= 0 then sent[#sent + 1] = string.char(data >> 32 & 255) end
end)

local function run_dcload_calls()
  local name, bytes, is_closed
  for at = NOTES + 8, (memory:read_u32(NOTES + 4) & 0x1fffffff) - 16, 16 do
    local call, first, second, third = string.unpack("<I4I4I4I4", bytes_at(at, 16))
    if call == OPEN and second == 0x601 then name = string.unpack("z", bytes_at(first, 256)) end
    if call == WRITE and first == FILE then bytes = bytes_at(second, third) end
    if call == CLOSE and first == FILE then is_closed = true end
    if call == EXIT and is_closed then save(name, bytes) end
  end
end

emu.register_frame_done(function()
  if memory:read_u32(NOTES) == 1 then
    run_dcload_calls()
  elseif #sent > 6 and #sent == string.unpack("<I4", table.concat(sent, "", 3, 6)) then
    save("serial.bmp", table.concat(sent))
  else
    return
  end
  tap:remove()
  os.exit(0) -- MAME's own way out sometimes crashes once a script has had a tap
end)
