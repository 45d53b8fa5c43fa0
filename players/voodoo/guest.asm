; PLAY.COM: runs the commands in PLAY.LST on an emulated Voodoo. It knows only how to find the card;
; players/voodoo/list.hpp defines the commands, and the host chooses every address and value.
;
; EBP holds the card's base address, and SI the place in the buffer of the list.
bits 16
cpu 386
org 0x100

LIST_BYTES equ 0x4000
OUTPUT_BYTES equ 0x1000         ; the most that one command saves or prints
MOST_POLLS equ 20000000

VENDOR_3DFX equ 0x121a
PCI_ADDRESS equ 0xcf8
PCI_DATA equ 0xcfc
STANDARD_OUTPUT equ 1

start:
  cld
  mov dx, protected_text
  smsw ax
  test al, 1
  jnz fail
  mov ax, 0x3d00
  mov dx, list_name
  int 0x21
  mov dx, no_list_text
  jc fail
  mov [list_file], ax
  in al, 0x92                   ; open A20, or the card's odd megabytes fold on to its even ones
  or al, 2
  and al, 0xfe
  out 0x92, al
  call find_card
  mov si, list + LIST_BYTES

next_command:
  mov di, command
.header:
  call next_word
  stosd
  cmp di, command + 20
  jb .header
  mov dx, damaged_text
  mov ebx, [command]
  cmp ebx, (operations.end - operations) / 2
  jae fail
  add bx, bx
  mov edi, [command.a]
  mov ecx, [command.words]
  call [operations + bx]
  jmp next_command

operations:
  dw end, write, fill, write_half, configure, wait_idle, save, create, append, close, print, only_on
.end:

; Each operation starts with its first argument in EDI, and the length of its payload in ECX.
end:
  mov ax, 0x4c00
  int 0x21

write:
  call next_word
  mov [fs:ebp + edi], eax
  add edi, 4
  a32 loop write
  ret

fill:
  mov ecx, [command.b]
  mov eax, [command.c]
.word:
  mov [fs:ebp + edi], eax
  add edi, 4
  a32 loop .word
  ret

write_half:
  mov ax, [command.b]
  mov [fs:ebp + edi], ax
  ret

configure:
  mov eax, [device]
  or eax, edi
  call select
  mov eax, [command.b]
  out dx, eax
  ret

wait_idle:
  mov ebx, MOST_POLLS
  mov dx, busy_text
.busy:
  dec ebx
  jz fail
  mov cx, [command.c]
.again:
  mov eax, [fs:ebp + edi]
  test eax, [command.b]
  jnz .busy
  loop .again
  ret

save:
  xor bx, bx
.word:
  mov eax, [fs:ebp + edi]
  mov [output + bx], eax
  add edi, 4
  add bx, 4
  cmp bx, [command.b]
  jb .word
  mov cx, bx
  mov bx, [picture_file]
  jmp put

create:
  call take_payload
  mov ah, 0x3c
  xor cx, cx
  mov dx, output
  call dos
  mov dx, unwritten_text
  jc fail
  mov [picture_file], ax
  ret

append:
  mov bx, [picture_file]
  jmp put_payload

close:
  mov ah, 0x3e
  mov bx, [picture_file]
  jmp dos

print:
  mov bx, STANDARD_OUTPUT
put_payload:
  call take_payload
  mov cx, [command.a]
put:                            ; writes CX bytes of the output to the file BX
  mov ah, 0x40
  mov dx, output
  call dos
  mov dx, unwritten_text
  jc fail
  cmp ax, cx
  jne fail
  ret

only_on:
  cmp di, [device_id]
  je .done
.skip:
  call next_word
  a32 loop .skip
.done:
  ret

; Moves ECX words of the list to the output.
take_payload:
  mov dx, damaged_text
  cmp ecx, OUTPUT_BYTES / 4
  ja fail
  mov di, output
.word:
  call next_word
  stosd
  loop .word
  ret

; Gives the list's next word in EAX. The host pads the list to a whole number of buffers.
next_word:
  cmp si, list + LIST_BYTES
  jb .ready
  pushad
  mov ah, 0x3f
  mov bx, [list_file]
  mov cx, LIST_BYTES
  mov dx, list
  call dos
  mov dx, damaged_text
  jc fail
  cmp ax, cx
  jne fail
  popad
  mov si, list
.ready:
  lodsd
  ret

; Calls DOS, and then gives FS a limit of 4 GiB, which a driver may have taken away meanwhile.
dos:
  int 0x21
  pushf
  push eax
  cli
  xor eax, eax
  mov ax, ds
  shl eax, 4
  add eax, descriptors
  mov [descriptors + 2], eax
  lgdt [descriptors]
  mov eax, cr0
  inc ax
  mov cr0, eax
  push 8
  pop fs
  dec ax
  mov cr0, eax
  push 0
  pop fs
  pop eax
  popf
  ret

; Takes the first Voodoo Graphics (1) or Voodoo2 (2) on any bus.
find_card:
  mov ebx, 0x80000000
.slot:
  mov eax, ebx
  call select
  in eax, dx
  cmp eax, 1 << 16 | VENDOR_3DFX
  je .found
  cmp eax, 2 << 16 | VENDOR_3DFX
  je .found
  add ebx, 0x800
  cmp ebx, 0x81000000
  jb .slot
  mov dx, no_card_text
  jmp fail
.found:
  shr eax, 16
  mov [device_id], ax
  mov [device], ebx
  lea eax, [ebx + 0x10]         ; the first base address register
  call select
  in eax, dx
  mov dx, no_card_text
  and eax, 0xff000000
  jz fail
  mov ebp, eax
  ret

; Takes an address in configuration space in EAX, and leaves its data port in DX.
select:
  mov dx, PCI_ADDRESS
  out dx, eax
  mov dx, PCI_DATA
  ret

; Prints the text at DX, and ends with status 2.
fail:
  mov ah, 9
  int 0x21
  mov ax, 0x4c02
  int 0x21

; The unused first descriptor holds the table's own limit and address.
descriptors: dw 15, 0, 0, 0, 0xffff, 0, 0x9200, 0xcf
list_name: db "PLAY.LST", 0
protected_text: db "This needs plain DOS. Start without EMM386 or Windows.", 13, 10, "$"
no_list_text: db "PLAY.LST is missing. Change to its folder first.", 13, 10, "$"
no_card_text: db "No Voodoo Graphics or Voodoo2 was found. Turn it on in the emulator.", 13, 10, "$"
damaged_text: db "PLAY.LST is damaged or cut short. Copy it again.", 13, 10, "$"
busy_text: db "The card stays busy.", 13, 10, "$"
unwritten_text: db "A picture cannot be written. Is PICTURES there, and has it room?", 13, 10, "$"

section .bss
list_file: resw 1
picture_file: resw 1
device: resd 1
device_id: resw 1
command: resd 1
.a: resd 1
.b: resd 1
.c: resd 1
.words: resd 1
output: resb OUTPUT_BYTES
list: resb LIST_BYTES
