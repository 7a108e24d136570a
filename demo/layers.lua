-- Bits that tell queries and collisions what a shape is.
return { scenery = 1, props = 2, people = 4, hero = 8, balls = 16 }
