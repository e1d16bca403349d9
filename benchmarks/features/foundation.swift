// Foundation.

import Foundation
import Swiftmark

precondition(Data(opaque("Swift").utf8).base64EncodedString() == "U3dpZnQ=")
