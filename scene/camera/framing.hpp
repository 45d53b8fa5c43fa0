// Chooses whatever a description leaves unsaid about the camera.
#pragma once

#include "scene/description.hpp"

namespace retrobump {

/// A note says why, if the eye is not on the +Z side. Throws an Error if no picture can be taken.
Camera choose_camera(const Scene& scene, const CameraDescription& given, Size size, Notes& notes);

/// The scene's camera, drawn back if need be until the objects stay in the frame however they turn
/// about the vertical through its target. One that is among them stays there.
Camera camera_with_room_to_turn(const Scene& scene, Size size);

}  // namespace retrobump
