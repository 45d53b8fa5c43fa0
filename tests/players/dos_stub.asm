; A boot sector that stands in for DOS in Bochs, so that the PLAY.COM under test is the one that
; users get. The program is in sectors 1 to 15, and the one file that it may read starts at sector 16.
; Whatever it creates, writes or prints goes to port 0xe9 as a record: AH, BX, a length, and bytes.
bits 16
cpu 386
org 0x7c00

PROGRAM equ 0x1000
PICTURE_FILE equ 6

  xor ax, ax
  mov ds, ax
  mov dword [4 * 0x21], dos
  mov ax, PROGRAM
  mov ss, ax
  xor sp, sp
  mov es, ax
  mov si, greeting
  mov cx, greeting.end - greeting
  mov dx, 0xe9
  rep outsb
  mov ds, ax
  mov ah, 0x3f
  mov cx, 15 * 512
  mov dx, 0x100
  int 0x21
  jmp PROGRAM:0x100

dos:
  pushad
  cmp ah, 0x3f
  je .read
  cmp ah, 0x4c
  je .exit
  cmp ah, 0x40
  je .record
  mov cx, 100                   ; enough for a name or a message
.record:
  mov si, dx
  mov dx, 0xe9
  mov al, ah
  out dx, al
  mov ax, bx
  call put_word
  mov ax, cx
  call put_word
  rep outsb
  jmp .done
.read:
  mov [cs:packet.address], dx
  mov [cs:packet.address + 2], ds
  push ds
  push cs
  pop ds
  shr cx, 9
  mov [packet.count], cx
  mov si, packet
  mov dl, 0x80
  mov ah, 0x42
  int 0x13
  movzx eax, word [packet.count]
  add [packet.sector], eax
  pop ds
.done:
  popad
  cmp ah, 0x3f
  mov ax, cx
  jae .return
  mov ax, PICTURE_FILE
.return:
  clc
  retf 2
.exit:
  xchg al, ah
  out 0xe9, al
  mov al, ah
  out 0xe9, al
  push cs
  pop ds
  mov si, farewell
  mov cx, 8
  mov dx, 0x8900
  rep outsb
  jmp $

put_word:
  out dx, al
  mov al, ah
  out dx, al
  ret

packet: dw 16
.count: dw 0
.address: dd 0
.sector: dq 1
greeting: db "<dos>"
.end:
farewell: db "Shutdown"
times 510 - ($ - $$) db 0
dw 0xaa55
