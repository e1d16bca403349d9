final class Cat { var lives = 9 }
